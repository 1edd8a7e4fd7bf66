// All four kinds of chat, and what the hub says, in one log.

import { tab } from "../credentials.js";
import { fill, form, h } from "../dom.js";
import { ask, command, on, Refusal } from "../socket.js";
import { onForget, state, watch } from "../state.js";
import { httpsNotice } from "./https.js";
import { iconButton } from "./icons.js";
import { reportButton } from "./moderation.js";
import { toast } from "./toasts.js";

const MAX_LINES = 300;
/** @type {Wire.PublicScope[]} */
const SCOPES = ["table", "room", "shout"];
/** @type {Wire.Topic[]} These are part of a conversation, and so are kept over a reload. */
const CONVERSATION = ["whispered", "mail", "someone_else"];

const lines = h("div");
const log = h(".log", { role: "log", tabindex: 0, "aria-label": "Chat log" }, lines);
const audience = h("select", { name: "to", "aria-label": "Send to", onchange: noteAudience });
const warning = h("p.warning", { role: "alert" });
const input = h("input", {
  name: "text",
  autocomplete: "off",
  maxlength: 512,
  placeholder: "Message, or /help",
  "aria-label": "Message",
});
let partner = tab.partner;

export function chat() {
  let greeted = false;
  watch(["place", "room", "hub"], listAudiences);
  on("chat", (message) => {
    keepLine({ type: "chat", ...message });
    add(chatLine(message));
    announce(message);
  });
  on("info", (message) => {
    if (CONVERSATION.includes(message.topic)) keepLine({ type: "info", ...message });
    add(infoLine(message));
    if (message.topic === "dropped_out") toast(message.text);
  });
  on("welcome", () => {
    if (greeted) return;
    greeted = true;
    if (state.hub?.motd) add(h("p.info", state.hub.motd));
    for (const line of tab.lines ?? []) add(line.type === "chat" ? chatLine(line) : infoLine(line));
  });
  onForget(() => {
    [greeted, partner, input.value] = [false, undefined, ""];
    for (const element of [lines, warning, audience]) element.replaceChildren();
  });
  return h(
    "section.card.chat",
    h(".chat-title", h("h2", "Chat"), reportButton()),
    log,
    warning,
    form(".composer", send, audience, input, iconButton("send", "Send", null, "submit")),
  );
}

/** @param {string} name */
export function whisperTo(name) {
  partner = tab.partner = name;
  listAudiences();
  input.focus();
}

function noteAudience() {
  tab.partner = audience.value === "private" ? partner : undefined;
  warning.textContent = "";
}

function listAudiences() {
  /** @type {(value: string, label?: string) => Element} */
  const option = (value, label) => h("option", { value }, label);
  fill(
    audience,
    state.place && option("table", "Table"),
    option("room", state.hub?.rooms[state.room].name),
    option("shout", "Everyone"),
    partner && option("private", `@${partner}`),
  );
  // What was meant for one person must not go to a room because a table closed meanwhile.
  if (tab.partner) audience.value = "private";
}

/** @param {Dom.Fields} fields */
async function send({ to, text }) {
  if (!text.trim()) return;
  const sender = state.me;
  input.value = warning.textContent = "";
  try {
    if (text.trim().startsWith("/")) await ask("say", { text });
    else if (to === "private") await command(`msg ${partner} ${text}`);
    else await ask("say", { text, scope: SCOPES.find((scope) => scope === to) });
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (state.me !== sender) return;
    if (refusal.cause === "tls_required") return add(httpsNotice());
    input.value ||= text;
    if (refusal.cause === "someone_else") warning.textContent = refusal.message;
    else add(h("p.problem", refusal.message));
  }
}

/** @param {Wire.Events["chat"]} message */
function announce({ scope, speaker, text }) {
  // On a phone the log is below the board.
  const unseen = log.getBoundingClientRect().bottom > innerHeight;
  const forUs = scope === "private" || scope === "table";
  if (unseen && forUs && speaker !== state.me?.name) toast(`${speaker}: ${text}`);
}

/** @param {Wire.Events["chat"]} message */
function chatLine({ scope, speaker, text }) {
  const reply = { type: "button", tabindex: -1, onclick: () => whisperTo(speaker) };
  return h(
    `p.said.to-${scope}`,
    h("span.tag", scope),
    " ",
    h("button.speaker", reply, speaker),
    " ",
    h("bdi", text || "(beep)"),
  );
}

/** @param {Wire.Events["info"]} message */
function infoLine({ topic, text }) {
  return h(topic === "someone_else" ? "p.problem" : "p.info", { "data-topic": topic }, text);
}

/** @param {NonNullable<typeof tab.lines>[number]} line */
function keepLine(line) {
  tab.lines = [...(tab.lines ?? []), line].slice(-MAX_LINES);
}

/** @param {Element} line */
function add(line) {
  lines.append(line);
  if (lines.childElementCount > MAX_LINES) lines.firstChild?.remove();
}
