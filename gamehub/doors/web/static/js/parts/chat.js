// All four kinds of chat, and what the hub says, in one log.

import { fill, form, h } from "../dom.js";
import { ask, command, on, Refusal } from "../socket.js";
import { state, watch } from "../state.js";
import { iconButton } from "./icons.js";
import { toast } from "./toasts.js";

const MAX_LINES = 300;
/** @type {Wire.PublicScope[]} */
const SCOPES = ["table", "room", "shout"];

const lines = h("div");
const log = h(".log", { role: "log", tabindex: 0, "aria-label": "Chat log" }, lines);
const audience = h("select", { name: "to", "aria-label": "Send to" });
const input = h("input", {
  name: "text",
  autocomplete: "off",
  maxlength: 512,
  placeholder: "Message, or /help",
  "aria-label": "Message",
});
/** @type {string | null} */
let partner = null;

export function chat() {
  let motdShown = false;
  watch(["place", "room", "hub"], listAudiences);
  on("chat", showChat);
  on("info", ({ text }) => add(h("p.info", text)));
  on("bye", ({ come_back }) => {
    if (come_back) return;
    motdShown = false;
    lines.replaceChildren();
  });
  on("welcome", () => {
    if (!motdShown && state.hub?.motd) add(h("p.info", state.hub.motd));
    motdShown = true;
  });
  return h(
    "section.card.chat",
    h("h2", "Chat"),
    log,
    form(".composer", send, audience, input, iconButton("send", "Send", null, "submit")),
  );
}

/** @param {string} name */
export function whisperTo(name) {
  partner = name;
  listAudiences();
  audience.value = "private";
  input.focus();
}

function listAudiences() {
  /** @type {(value: string, label?: string) => Element} */
  const option = (value, label) => h("option", { value }, label);
  const whispering = audience.value === "private";
  fill(
    audience,
    state.place && option("table", "Table"),
    option("room", state.hub?.rooms[state.room].name),
    option("shout", "Everyone"),
    partner && option("private", `@${partner}`),
  );
  // What was meant for one person must not go to a room because a table closed meanwhile.
  if (whispering) audience.value = "private";
}

/** @param {Dom.Fields} fields */
async function send({ to, text }) {
  if (!text.trim()) return;
  input.value = "";
  try {
    if (text.trim().startsWith("/")) await ask("say", { text });
    else if (to === "private") await command(`msg ${partner} ${text}`);
    else await ask("say", { text, scope: SCOPES.find((scope) => scope === to) });
  } catch (refusal) {
    input.value ||= text;
    if (!(refusal instanceof Refusal)) throw refusal;
    add(h("p.problem", refusal.message));
  }
}

/** @param {Wire.Events["chat"]} message */
function showChat({ scope, speaker, text }) {
  // On a phone the log is below the board.
  const unseen = log.getBoundingClientRect().bottom > innerHeight;
  const forUs = scope === "private" || scope === "table";
  if (unseen && forUs && speaker !== state.me?.name) toast(`${speaker}: ${text}`);
  const reply = { type: "button", tabindex: -1, onclick: () => whisperTo(speaker) };
  add(
    h(
      `p.said.to-${scope}`,
      h("span.tag", scope),
      " ",
      h("button.speaker", reply, speaker),
      " ",
      h("bdi", text || "(beep)"),
    ),
  );
}

/** @param {Element} line */
function add(line) {
  lines.append(line);
  if (lines.childElementCount > MAX_LINES) lines.firstChild?.remove();
}
