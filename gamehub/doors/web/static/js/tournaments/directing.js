// What an organiser can do to the whole tournament.

import { button, field, h } from "../dom.js";
import { levelSelect } from "../parts/bot-level.js";
import { confirmThen, dialog } from "../parts/dialog.js";
import { requestForm } from "../parts/forms.js";
import { toast } from "../parts/toasts.js";
import { act, actionButton, isOver, mayDirect } from "./actions.js";

export const MAX_TITLE_LENGTH = 60;
export const MAX_SWISS_ROUNDS = 30;

/** @param {Wire.Events["overview"]} overview */
export function directorButtons({ summary, deadline }) {
  if (!mayDirect(summary) || isOver(summary)) return [];
  const { number, stage, paused, system, name, rounds } = summary;
  const running = stage === "running";
  /** @type {(label: string, question: string, yes: string, action: string) => Element} */
  const confirmed = (label, question, yes, action) =>
    button(label, () => confirmThen(question, yes, () => act(number, action)));
  return [
    !running && actionButton("Start now", number, "start", ".primary"),
    deadline?.awaiting === "round" && actionButton("Next round now", number, "next"),
    running && !paused && actionButton("Pause", number, "pause"),
    paused && actionButton("Resume", number, "resume", ".primary"),
    !(running && system === "round-robin") && [
      button("Invite", () => inviteDialog(number)),
      button("Add bots", () => botsDialog(number)),
    ],
    button("Edit", () => editDialog(summary), "", { "data-edits": `${rounds} ${name}` }),
    running && confirmed("End early", "End it after the games in play?", "End it", "end"),
    confirmed("Call off", "Call it off, with no podium?", "Call it off", "cancel"),
  ];
}

/** @param {number} count */
export function botFields(count) {
  const limits = { type: "number", required: true, min: count, max: 9 };
  return [
    field("Bots", h("input", { name: "bots", value: count, ...limits })),
    field("Level", levelSelect({ name: "level" })),
  ];
}

/** @param {number} number */
function botsDialog(number) {
  dialog("Add bots", (close) =>
    requestForm(
      ({ level, bots }) => act(number, "bot", level, bots).then(close),
      h(".numbers", botFields(1)),
      h("button.primary", "Add"),
    ),
  );
}

/** @param {number} number */
function inviteDialog(number) {
  const attributes = { required: true, autocomplete: "off", autocapitalize: "off" };
  const input = h("input", { name: "names", ...attributes });
  /** @type {(close: () => void) => Promise<void>} Whoever is refused stays in the box. */
  const invite = async (close) => {
    const names = input.value.split(/[\s,]+/).filter(Boolean);
    for (const [index, name] of names.entries()) {
      input.value = names.slice(index).join(", ");
      await act(number, "invite", name);
    }
    toast(`Invited: ${names.join(", ")}.`);
    close();
  };
  dialog("Invite players", (close) =>
    requestForm(
      () => invite(close),
      field("Names, with commas between", input),
      h("button.primary", "Send invitations"),
    ),
  );
}

/** @param {Wire.TournamentRow} summary */
function editDialog({ number, name, system, rounds }) {
  const limits = { type: "number", min: 1, max: MAX_SWISS_ROUNDS, placeholder: "Automatic" };
  /** @param {Dom.Fields} fields */
  const save = async ({ title, rounds: wanted }) => {
    if (title !== name) await act(number, "title", title);
    if (wanted && Number(wanted) !== rounds) await act(number, "rounds", wanted);
  };
  dialog("Edit the tournament", (close) =>
    requestForm(
      (fields) => save(fields).then(close),
      field("Name", h("input", { name: "title", value: name, maxlength: MAX_TITLE_LENGTH })),
      system === "swiss" &&
        field("Rounds", h("input", { name: "rounds", value: rounds, ...limits })),
      h("button.primary", "Save"),
    ),
  );
}
