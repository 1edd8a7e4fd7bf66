// The level of bot that this tab last chose, in the new-game dialog or at a table.

import { tab } from "../credentials.js";
import { button, h } from "../dom.js";
import { capital } from "../format.js";
import { command } from "../socket.js";

/** @type {Wire.Level[]} */
export const LEVELS = ["easy", "medium", "hard"];

export function botLevel() {
  return tab.level ?? "medium";
}

/** @param {string} level */
export function chooseBotLevel(level) {
  tab.level = LEVELS.find((each) => each === level);
}

/** @param {Dom.Attributes} attributes */
export function levelSelect(attributes) {
  const options = LEVELS.map((value) => h("option", { value }, capital(value)));
  const select = h("select", attributes, options);
  select.value = botLevel();
  return select;
}

export function addBot() {
  const onchange = () => chooseBotLevel(choice.value);
  /** @type {HTMLSelectElement} */
  const choice = levelSelect({ onchange, "aria-label": "Bot's level", "data-key": "level" });
  return h(
    ".joined.add-bot",
    choice,
    button("Add a bot", () => command(`bot ${choice.value}`)),
  );
}
