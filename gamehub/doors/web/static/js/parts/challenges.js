// Challenges, invitations and rematches. Each is listed for as long as it stands.

import { emblem, skinOf } from "../board/skins.js";
import { button, h, refresh } from "../dom.js";
import { count } from "../format.js";
import { command, on } from "../socket.js";
import { gameKind, isPlaying, liveGame, state, watch } from "../state.js";
import { ratingText } from "./rating.js";
import { playSound } from "./sounds.js";
import { tableFacts } from "./table-facts.js";
import { toast } from "./toasts.js";

/** @type {Wire.Topic[]} */
const NEWS = ["challenge_declined", "challenge_withdrawn", "challenge_lapsed", "table_expired"];

/** @type {number[]} The tables of those received so far. */
let known = [];
/** @type {{table: number, close: () => void} | undefined} */
let toasted;

/**
 * It is hidden while it is empty.
 * @param {() => Wire.ChallengeRow[]} select
 * @param {AbortSignal} [signal]
 * @param {() => void} [onAccept]
 */
export function challengeList(select, signal, onAccept) {
  const list = h("ul.challenges", { "aria-label": "Challenges" });
  const draw = () => {
    const rows = select().map((challenge) => row(challenge, onAccept));
    refresh(list, rows);
    list.hidden = !rows.length;
  };
  watch(["challenges", "table", "me"], draw, signal);
  addEventListener("hashchange", draw, { signal });
  return list;
}

export function allChallenges() {
  return [...state.challenges.received, ...state.challenges.sent];
}

/** None during a game, where a list that came unasked would move the board. */
export function challengesToShow() {
  return isPlaying() ? [] : state.challenges.received;
}

/** @param {Wire.ChallengeRow} challenge */
function isOwn({ sender }) {
  return sender === state.me?.name;
}

/**
 * @param {Wire.ChallengeRow} challenge
 * @param {() => void} [onAccept]
 */
function row(challenge, onAccept) {
  const { kind, sender, recipient, table } = challenge;
  const own = isOwn(challenge);
  const which = own ? `${kind} to ${recipient}` : `${kind} from ${sender}`;
  /** @type {(label: string, run: () => unknown, look?: ".primary") => Element} */
  const answer = (label, run, look) =>
    button(label, run, look, {
      "aria-label": `${label} ${which}`,
      "data-key": `${label} ${table.number} ${recipient}`,
    });
  const answers = own
    ? answer("Withdraw", () => command(`withdraw ${table.number} ${recipient}`))
    : [
        answer("Accept", () => command(`accept ${table.number}`).then(onAccept), ".primary"),
        answer("Decline", () => command(`decline ${table.number}`)),
      ];
  return h(
    own ? "li.notice" : "li.notice.live",
    emblem(table.game),
    h(".grow", h("strong", headline(challenge)), h("p.muted", terms(challenge).join(" · "))),
    h(".buttons", answers),
  );
}

/** @param {Wire.ChallengeRow} challenge */
export function headline(challenge) {
  const { kind, recipient, seat, table } = challenge;
  const { rating, engine } = table.seats.find(({ name }) => name === challenge.sender) ?? {};
  const facts = [engine && "engine", rating && ratingText(rating)].filter(Boolean).join(", ");
  const sender = facts ? `${challenge.sender} (${facts})` : challenge.sender;
  const purpose = seat === null ? "watch" : "play";
  const [sent, received] = {
    challenge: [`You have challenged ${recipient}`, `${sender} challenges you`],
    invitation: [
      `You have invited ${recipient} to ${purpose}`,
      `${sender} invites you to ${purpose}`,
    ],
    rematch: [`You have offered ${recipient} a rematch`, `${sender} offers a rematch`],
  }[kind];
  return isOwn(challenge) ? sent : received;
}

/** @param {Wire.ChallengeRow} challenge */
function terms(challenge) {
  const { table, seat, recipient } = challenge;
  const side = seat !== null && (skinOf(table.game).sides?.[seat] ?? `in seat ${seat + 1}`);
  return [
    gameKind(table.game).title,
    ...tableFacts(table),
    table.seats.length > 2 && count(table.seats.length, "player"),
    side && (isOwn(challenge) ? `${recipient} plays ${side}` : `You play ${side}`),
  ].filter(Boolean);
}

on("info", ({ topic, text }) => NEWS.includes(topic) && toast(text));
on("challenges", ({ received }) => {
  const fresh = received.find(({ table }) => !known.includes(table.number));
  known = received.map(({ table }) => table.number);
  if (toasted && !known.includes(toasted.table)) toasted.close();
  if (!fresh) return;
  playSound("offer");
  if (!isPlaying() && scrollY === 0) return; // The list is in sight.
  const { number } = fresh.table;
  const accept = { label: "Accept", run: () => command(`accept ${number}`) };
  const text = `${headline(fresh)}: ${terms(fresh).join(" · ")}`;
  toasted?.close();
  toasted = { table: number, close: toast(text, isPlaying() || liveGame() ? undefined : accept) };
});
