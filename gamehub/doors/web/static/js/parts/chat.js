// The chat card, and its box. A line goes only to those for whom it was typed.

import { tab } from "../credentials.js";
import { button, form, h, refresh, setText } from "../dom.js";
import { count } from "../format.js";
import { ask, Refusal } from "../socket.js";
import { onForget, shownTable, state, watch } from "../state.js";
import { addToLog, chatLog } from "./chat-log.js";
import { httpsNotice } from "./https.js";
import { iconButton } from "./icons.js";
import { reportButton } from "./moderation.js";
import { challengeDialog } from "./new-game.js";

/** @typedef {"room" | "shout" | "private" | `table ${number}`} Audience */

const LEFT_TABLE = "You are no longer at that table. Choose whom to send this to.";

const select = h("select", { name: "to", "aria-label": "Send to", onchange: choose });
const challenge = button("Challenge", () => partner && challengeDialog(partner), ".minor");
const warning = h("p.warning", { role: "alert" });
const input = h("input", {
  name: "text",
  autocomplete: "off",
  placeholder: "Message, or /help",
  "aria-label": "Message",
  oninput,
  onblur: draw,
});
let partner = tab.partner;
/** @type {Audience} */
let audience = partner ? "private" : "room";
/** @type {Audience} Where the tab was when the audience last followed it. */
let followed = "room";
/** The last thing typed was a command, so a change of table is no surprise. */
let commanded = false;
/** What the hub said against the line in the box. */
let objection = "";

export function chat() {
  watch(["place", "table", "room", "hub"], draw);
  onForget(() => {
    [partner, audience, followed, objection, input.value] = [undefined, "room", "room", "", ""];
    draw();
  });
  return h(
    "section.card.chat",
    h(".chat-title", h("h2", "Chat"), reportButton()),
    chatLog(whisperTo),
    warning,
    form(
      ".composer",
      send,
      h(".audience", select, challenge),
      input,
      iconButton("send", "Send", null, "submit"),
    ),
  );
}

/** @param {string} name */
export function whisperTo(name) {
  [partner, tab.partner, audience] = [name, name, "private"];
  draw();
  input.focus();
}

function choose() {
  [audience, followed, objection] = [/** @type {Audience} */ (select.value), here(), ""];
  tab.partner = audience === "private" ? partner : undefined;
  draw();
}

function oninput() {
  commanded = false;
  draw();
}

/** @returns {Audience} */
function here() {
  const table = shownTable();
  return table === null ? "room" : `table ${table}`;
}

/** Whether the audience is a table that this tab has left. */
function isStale() {
  return audience.startsWith("table") && audience !== here();
}

/** The audience follows the tab to a table and back, but not under the hands of a typist. */
function follow() {
  const typed = input.value.trim();
  const aboutToType = here() === "room" && document.activeElement === input && !commanded;
  if ((typed && !isCommand(typed)) || aboutToType) return;
  if (audience !== "private" && (followed !== here() || isStale())) audience = here();
  followed = here();
}

function draw() {
  follow();
  /** @type {(value: Audience, label?: string) => Element} */
  const option = (value, label) => h("option", { value }, label);
  refresh(
    select,
    isStale() && option(audience, "Your last table"),
    here() !== "room" && option(here(), "Table"),
    option("room", state.hub?.rooms[state.room].name),
    option("shout", "Everyone"),
    !!partner && option("private", `@${partner}`),
  );
  select.value = audience;
  challenge.hidden = audience !== "private" || partner === state.me?.name;
  setText(warning, obstacle(input.value) || objection);
}

/**
 * An action is chat, and goes to the chosen audience.
 * @param {string} text
 */
export function isCommand(text) {
  return /^\/(?!me\s)/i.test(text.trim());
}

/**
 * @param {string} text
 * @returns {Wire.Requests["say"]}
 */
function request(text) {
  if (isCommand(text)) return { text };
  if (audience === "private") return { text: `/msg ${partner} ${text}` };
  return { text, scope: audience === "room" || audience === "shout" ? audience : "table" };
}

/**
 * Why this cannot be sent, if it cannot.
 * @param {string} text
 */
function obstacle(text) {
  if (!text.trim() || !state.hub) return "";
  const { text: line, scope } = request(text.trim());
  const { read } = new TextEncoder().encodeInto(line, new Uint8Array(state.hub.text_bytes));
  const excess = [...line.slice(read)].length;
  if (excess) return `That is ${count(excess, "character")} too long.`;
  return scope && isStale() ? LEFT_TABLE : "";
}

/** @param {Dom.Fields} fields */
async function send({ text }) {
  if (!text.trim() || obstacle(text)) return;
  const [sender, to] = [state.me?.name, audience];
  const sending = ask("say", request(text));
  [input.value, objection, commanded] = ["", "", isCommand(text)];
  draw();
  try {
    await sending;
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (state.me?.name !== sender) return;
    if (refusal.cause === "tls_required") return addToLog(httpsNotice());
    if (!input.value) [input.value, audience] = [text, to];
    if (refusal.cause === "someone_else") objection = refusal.message;
    else addToLog(h("p.problem", refusal.message));
    draw();
  }
}
