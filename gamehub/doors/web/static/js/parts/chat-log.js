// All four kinds of chat, and what the hub says, in one log.

import { tab } from "../credentials.js";
import { h } from "../dom.js";
import { on } from "../socket.js";
import { isOwnChallenge, onForget, state } from "../state.js";
import { confirmsAction } from "../tournaments/actions.js";
import { toast } from "./toasts.js";

/** @typedef {NonNullable<typeof tab.lines>[number]} Line */

const MAX_LINES = 300;
/** @type {Wire.Topic[]} These are part of a conversation, and so are kept over a reload. */
const CONVERSATION = ["whispered", "mail", "someone_else"];
/** @type {Wire.Topic[]} The page has a card, a button or a countdown for these. */
const SHOWN_ELSEWHERE = [
  "seated",
  "invited",
  "challenge_replaced",
  "countdown",
  "your_move",
  "games_waiting",
  "draw_offered",
  "takeback_asked",
  "remark",
  "result",
];
const ANNULLED = "Your opponent was not there to play, so you are waiting again.";

const lines = h("div");
const log = h(".log", { role: "log", tabindex: 0, "aria-label": "Chat log" }, lines);

/** @param {(name: string) => void} onName */
export function chatLog(onName) {
  let greeted = false;
  /** Whether the last table was left by choice, or was never on the screen. */
  let leftQuietly = false;
  /** @param {Line} line */
  const show = (line) => addToLog(line.type === "chat" ? chatLine(line, onName) : infoLine(line));
  /** @param {Line} line */
  const keep = (line) => {
    tab.lines = [...(tab.lines ?? []), line].slice(-MAX_LINES);
    show(line);
  };
  on("chat", (message) => {
    if (message.scope === "room" && isKept(message)) return;
    keep({ type: "chat", ...message });
    announce(message);
  });
  on("recent", ({ room, lines: said }) => {
    const fresh = said.filter((line) => !isKept(line));
    const text = `Earlier in ${state.hub?.rooms[room].name}:`;
    if (fresh.length) keep({ type: "info", topic: "recent_chat", text });
    for (const line of fresh) keep({ type: "chat", scope: "room", earlier: true, ...line });
  });
  on("table", ({ table }) => {
    leftQuietly = isOwnChallenge(table);
  });
  on("left", ({ reason }) => {
    leftQuietly ||= reason === "left";
    if (reason === "annulled") toast(ANNULLED);
  });
  on("info", (message) => {
    if (SHOWN_ELSEWHERE.includes(message.topic) || confirmsAction(message)) return;
    if (message.topic === "unseated" && leftQuietly) return;
    (CONVERSATION.includes(message.topic) ? keep : show)({ type: "info", ...message });
    if (message.topic === "dropped_out") toast(message.text);
  });
  on("welcome", () => {
    if (greeted) return;
    greeted = true;
    if (state.hub?.motd) addToLog(h("p.info", state.hub.motd));
    tab.lines?.forEach(show);
  });
  onForget(() => {
    greeted = false;
    lines.replaceChildren();
  });
  return log;
}

/** @param {Element} line */
export function addToLog(line) {
  lines.append(line);
  if (lines.childElementCount > MAX_LINES) lines.firstChild?.remove();
}

/**
 * The id alone would not do, since a hub that restarts may use it again.
 * @param {Wire.ChatRow} said
 */
function isKept({ id, speaker, text }) {
  return tab.lines?.some(
    (line) =>
      line.type === "chat" && line.id === id && line.speaker === speaker && line.text === text,
  );
}

/** @param {Wire.Events["chat"]} message */
function announce({ scope, speaker, text, action }) {
  // On a phone the log is below the board.
  const unseen = log.getBoundingClientRect().bottom > innerHeight;
  const forUs = scope === "private" || scope === "table";
  const line = action ? `* ${speaker} ${text}` : `${speaker}: ${text}`;
  if (unseen && forUs && speaker !== state.me?.name) toast(line);
}

/**
 * @param {Wire.Events["chat"] & {earlier?: boolean}} message
 * @param {(name: string) => void} onName
 */
function chatLine(message, onName) {
  const { scope, earlier } = message;
  const tag = h("span.tag", earlier ? "earlier" : scope);
  return h(earlier ? "p.earlier" : `p.said.to-${scope}`, tag, spoken(message, onName));
}

/**
 * @param {Wire.ChatRow} line
 * @param {(name: string) => void} onName
 */
export function spoken({ speaker, text, action }, onName) {
  return [
    action ? " * " : " ",
    h("button.speaker", { type: "button", tabindex: -1, onclick: () => onName(speaker) }, speaker),
    " ",
    h(action ? "bdi.acted" : "bdi", text || "(beep)"),
  ];
}

/** @param {Wire.Events["info"]} message */
function infoLine({ topic, text }) {
  return h(topic === "someone_else" ? "p.problem" : "p.info", { "data-topic": topic }, text);
}
