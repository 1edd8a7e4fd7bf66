// Reporting a player, and what a moderator can do to one. Each button sends a chat command.

import { button, field, h } from "../dom.js";
import { ask, command, on } from "../socket.js";
import { onForget, state } from "../state.js";
import { dialog } from "./dialog.js";
import { requestForm, segments } from "./forms.js";
import { loading } from "./loading.js";
import { toast } from "./toasts.js";

/** @type {[string, string][]} */
const TERMS = [
  ["10m", "10 min"],
  ["1h", "1 hour"],
  ["1d", "1 day"],
  ["1w", "1 week"],
  ["forever", "Forever"],
];

/** In any script it fits, with its command, in the bytes that the hub allows a line. */
const MAX_REASON = 140;

let lastSpeaker = "";

/** @param {string} name */
export function reportDialog(name = lastSpeaker) {
  dialog("Report a player", (close) =>
    requestForm(
      async ({ player, reason }) => {
        await command(`report ${player} ${reason}`);
        close();
        toast(`You have reported ${player}.`);
      },
      h("p.muted", "The moderators get the recent chat, with what you two said in private."),
      field("Player", nameInput(name)),
      field("What happened", reasonInput()),
      h("button.primary", "Send report"),
    ),
  );
}

/** @param {string} target A name, a report, an address or a network. */
export function moderateDialog(target) {
  dialog(`Moderate ${target}`, (close) => {
    /** @type {Dom.Submit} */
    const submit = async ({ term, reason }, submitter) => {
      const verb = submitter?.getAttribute("value");
      // The colon ends the time, whatever the reason starts with.
      await command(`${verb} ${target} ${verb === "kick" ? "" : `${term}:`} ${reason}`);
      close();
    };
    return requestForm(
      submit,
      loading("div", ask("whois", { name: target }), (text) => h("p.muted", text)),
      segments("Mute or ban for", "term", TERMS, "1h"),
      field("Reason, which they are told", reasonInput()),
      h(
        ".buttons",
        h("button.primary", { value: "mute" }, "Mute"),
        h("button", { value: "kick" }, "Kick"),
        h("button", { value: "ban" }, "Ban"),
      ),
    );
  });
}

export function reportButton() {
  return button("Report", () => reportDialog(), ".minor");
}

/** @param {string} [value] */
export function nameInput(value) {
  return h("input", {
    name: "player",
    value,
    required: true,
    pattern: "\\S+",
    autocomplete: "off",
  });
}

function reasonInput() {
  return h("input", { name: "reason", maxlength: MAX_REASON, autocomplete: "off" });
}

on("chat", ({ speaker }) => {
  if (speaker !== state.me?.name && speaker !== "hub") lastSpeaker = speaker;
});
onForget(() => {
  lastSpeaker = "";
});
