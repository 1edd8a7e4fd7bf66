// What can be done at a table just now.

import { required } from "../assert.js";
import { skinOf } from "../board/skins.js";
import { button, h } from "../dom.js";
import { link } from "../router.js";
import { ask, command } from "../socket.js";
import { gameKind, gamesDue, hasBegun, mySeat, myTurn, state, watch } from "../state.js";
import { backToTournament } from "../tournaments/at-table.js";
import { addBot } from "./bot-level.js";
import { confirmThen, dialog } from "./dialog.js";
import { invitationPanel } from "./invitations.js";
import { go } from "./my-games.js";
import { rematchButtons } from "./rematch.js";

/** @param {Wire.Events["table"]} message */
export function tableActions(message) {
  const { table, game_id: id } = message;
  const seat = mySeat();
  const replay =
    id !== null && h("a.button", { href: link("game", id), "data-key": "replay" }, "Replay");
  const tournament = state.place?.tournament;
  if (tournament && (seat === null || table.state === "finished")) {
    return [backToTournament(tournament, table.number), table.state === "finished" && replay];
  }
  if (table.arranged && table.state === "waiting") return [];
  if (seat === null) {
    return [table.state === "finished" && !table.private && replay, run("Leave", "leave")];
  }
  if (table.state === "waiting") return [whileWaiting(table), elsewhere(table)];
  if (table.state === "playing") return [whilePlaying(seat, message), elsewhere(table)];
  return [rematchButtons(), newOpponent(table), replay, run("Leave", "leave")];
}

/**
 * Anyone, on the same terms.
 * @param {Wire.TableRow} table
 */
function newOpponent({ game, options, clock, casual, seats }) {
  const play = () => ask("play", { game, options, clock, casual, seats: seats.length });
  return !seats.some(({ kind }) => kind === "bot") && button("New opponent", play);
}

/** @param {Wire.TableRow} table */
function whileWaiting({ game, seats }) {
  const present = seats.filter(({ kind }) => kind === "taken" || kind === "bot").length;
  return [
    present >= gameKind(game).seats[0] && run("Start now", "start", ".primary"),
    seats.some(({ kind }) => kind === "open") && addBot(),
    run("Leave", "leave"),
  ];
}

/**
 * @param {number} seat
 * @param {Wire.Events["table"]} message
 */
function whilePlaying(seat, message) {
  const { number, arranged } = message.table;
  return [
    proposals(seat, message),
    claim(seat, message),
    hasBegun() || arranged
      ? button("Resign", () => resign(number))
      : run("Abort", `abort ${number}`),
    button("Share", () =>
      dialog("Let others watch", () => invitationPanel(required(state.place?.invitation))),
    ),
  ];
}

/** @param {number} table */
function resign(table) {
  const asking = new AbortController();
  const close = confirmThen("Resign this game?", "Resign", () => command(`resign ${table}`));
  const closeIfOver = () => {
    if (state.place?.table === table && !state.table?.result) return;
    asking.abort();
    close();
  };
  watch(["table"], closeIfOver, asking.signal);
}

/**
 * The buttons that answer a takeback or a draw offer. If both stand, the hub answers the takeback.
 * @param {Wire.Events["table"]} message
 */
export function answers({ table, result, draw_offers: offers, takeback = [] }) {
  const seat = mySeat();
  if (seat === null || result) return false;
  /** @type {(agreed: number[], yes: string, no: string) => Element[] | false} */
  const question = (agreed, yes, no) =>
    agreed.length > 0 &&
    !agreed.includes(seat) && [
      run(yes, `accept ${table.number}`, ".primary"),
      run(no, `decline ${table.number}`),
    ];
  return (
    question(takeback, "Allow takeback", "Decline takeback") ||
    question(offers, "Accept draw", "Decline draw")
  );
}

/**
 * @param {number} seat
 * @param {Wire.Events["table"]} message
 */
function proposals(
  seat,
  { table: { number, game, arranged }, rated, draw_offers: offers, takeback = [] },
) {
  const undoable = !rated && !arranged && !skinOf(game).noTakebacks;
  const hasMoved = state.history?.steps.some((step) => step.seat === seat);
  const draw = offers.includes(seat) ? "Draw offered" : "Offer draw";
  const undo = takeback.includes(seat) ? "Takeback asked" : "Take back";
  return [
    runIf(!offers.length && (!arranged || hasBegun()), draw, `draw ${number}`),
    undoable && runIf(Boolean(hasMoved) && !takeback.length, undo, `takeback ${number}`),
  ];
}

/**
 * @param {number} seat
 * @param {Wire.Events["table"]} message
 */
function claim(seat, { table, turn, paused }) {
  /** @param {number} other */
  const isPerson = (other) => other !== seat && table.seats[other].kind !== "bot";
  if (table.clock || !table.seats.some((_, other) => isPerson(other))) return null;
  const theirTurn = hasBegun() && turn !== null && isPerson(turn);
  const applies = theirTurn && !paused && state.countdown === null;
  const title = "Start a countdown for an opponent who has stopped moving";
  return runIf(applies, "Hurry opponent", `claim ${table.number}`, title);
}

/**
 * Ways on from a correspondence game, which goes on without its player.
 * @param {Wire.TableRow} table
 */
function elsewhere({ number, clock }) {
  const next = () => gamesDue().find(({ table }) => table.number !== number);
  const goOn = () => go(next()?.table.number ?? null);
  return (
    Boolean(clock?.correspondence) && [
      button("Back to the lobby", () => go(null)),
      next() && button("Next game", goOn, myTurn() ? "" : ".primary"),
    ]
  );
}

/**
 * @param {string} label
 * @param {string} line
 * @param {".primary"} [look]
 */
function run(label, line, look) {
  return button(label, () => command(line), look);
}

/**
 * While it does not apply it keeps its place, and the focus, which `disabled` would take from it.
 * @param {boolean} applies
 * @param {string} label
 * @param {string} line
 * @param {string} [title]
 */
function runIf(applies, label, line, title) {
  const attributes = { "aria-disabled": !applies && "true", "data-key": line, title };
  return button(label, () => applies && command(line), "", attributes);
}
