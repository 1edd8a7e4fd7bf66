// A tournament's own chat.

import { fill, form, h } from "../dom.js";
import { isCommand, whisperTo } from "../parts/chat.js";
import { spoken } from "../parts/chat-log.js";
import { iconButton } from "../parts/icons.js";
import { on, Refusal } from "../socket.js";
import { act } from "./actions.js";

/** @import { Feed } from "./feed.js" */

const MAX_LINES = 300;

/**
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function tournamentChat(feed, signal) {
  const [lines, warning] = [h("div"), h("p.warning", { role: "alert" })];
  const input = h("input", {
    name: "text",
    autocomplete: "off",
    placeholder: "Talk to the tournament",
    "aria-label": "Talk to the tournament",
  });
  /** @param {Dom.Fields} fields */
  async function send({ text }) {
    if (!text.trim()) return;
    // A command that was meant for the other box may have a password.
    if (isCommand(text)) return fill(warning, "Commands go in the other box.");
    [input.value, warning.textContent] = ["", ""];
    try {
      await act(feed.number, "say", text);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      input.value ||= text;
      warning.textContent = refusal.message;
    }
  }
  /** @param {Wire.Events["tournamentchat"]} message */
  function hear({ number, line }) {
    if (number === feed.number) lines.append(chatLine(line));
    if (lines.childElementCount > MAX_LINES) lines.firstChild?.remove();
  }
  feed.onRecentChat = (recent) => fill(lines, recent.map(chatLine));
  on("tournamentchat", hear, signal);
  return h(
    "section.card.chat.tournament-chat",
    h("h2", "Tournament chat"),
    h(".log", { role: "log", tabindex: 0, "aria-label": "Tournament chat log" }, lines),
    warning,
    form(".composer", send, input, iconButton("send", "Send to the tournament", null, "submit")),
  );
}

/** @param {Wire.ChatRow} line */
function chatLine(line) {
  return h("p.said", spoken(line, whisperTo));
}
