// Choosing a clock: one of the usual ones, any other, or days a move.

import { field, h } from "../dom.js";
import { count, DAY } from "../format.js";
import { state } from "../state.js";
import { segments } from "./forms.js";

export const USUAL_CLOCKS = {
  "1+0": "Bullet",
  "3+2": "Blitz",
  "5+3": "Blitz",
  "10+5": "Rapid",
  "30+0": "Classical",
};
const DAYS = [1, 3, 7, 14];
const MINUTES = { min: 0.25, max: 7 * 24 * 60, step: "any" };
const INCREMENT = { min: 0, max: 3600 };

/**
 * Both rows of choices have one name, so that only one is chosen.
 * @param {Partial<Dom.Fields>} last
 */
export function clockFields({ clock = "", ...last }) {
  const chosen = clock.endsWith("d") && !state.me?.account ? "" : clock;
  const [live, custom, choose] = liveChoices([["", "None"]], chosen, last);
  /** @type {[string, string][]} */
  const days = DAYS.map((each) => [`${each}d`, count(each, "day")]);
  const slow = segments("Or by correspondence (days a move)", "clock", days, chosen, choose);
  if (!state.me?.account) {
    slow.disabled = true;
    slow.append(h("small.muted", "These need an account, since they go on while you are away."));
  }
  return [live, custom, slow];
}

/** @param {string} chosen */
export function liveClockFields(chosen) {
  const [live, custom] = liveChoices([], chosen, {});
  return [live, custom];
}

/**
 * The row of choices, the fields of a custom clock, and what shows or hides those.
 * @param {[string, string][]} first
 * @param {string} chosen
 * @param {Partial<Dom.Fields>} last
 */
function liveChoices(first, chosen, { minutes = "15", increment = "10" }) {
  const number = { type: "number", required: true };
  const custom = h(
    "fieldset.numbers",
    { "aria-label": "Custom clock" },
    field("Minutes each", h("input", { name: "minutes", value: minutes, ...number, ...MINUTES })),
    field(
      "Seconds a move",
      h("input", { name: "increment", value: increment, ...number, ...INCREMENT }),
    ),
  );
  /** @param {string} choice */
  const choose = (choice) => {
    custom.hidden = custom.disabled = choice !== "custom";
  };
  choose(chosen);
  /** @type {[string, string][]} */
  const usual = Object.keys(USUAL_CLOCKS).map((each) => [each, each]);
  /** @type {[string, string][]} */
  const choices = [...first, ...usual, ["custom", "Custom"]];
  const row = segments("Clock (minutes + seconds a move)", "clock", choices, chosen, choose);
  return /** @type {const} */ ([row, custom, choose]);
}

/**
 * @param {Dom.Fields} fields
 * @returns {Wire.TimeControl | null}
 */
export function chosenClock({ clock, minutes, increment }) {
  if (!clock) return null;
  if (clock.endsWith("d")) {
    return { seconds: Number.parseInt(clock, 10) * DAY, increment: 0, correspondence: true };
  }
  const [each, added] = (clock === "custom" ? [minutes, increment] : clock.split("+")).map(Number);
  return { seconds: Math.round(each * 60), increment: added };
}
