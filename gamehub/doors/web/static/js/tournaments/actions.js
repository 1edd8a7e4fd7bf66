// Acting on a tournament.

import { button } from "../dom.js";
import { command } from "../socket.js";
import { state } from "../state.js";

/** The actions that await their answer. */
let acting = 0;

/**
 * @param {number} number
 * @param {string} action
 * @param {...(string | number)} words
 */
export async function act(number, action, ...words) {
  acting++;
  try {
    await command(["tournament", action, number, ...words].join(" "));
  } finally {
    acting--;
  }
}

/**
 * Whether it only says in words what a button has done, which the page shows anyway.
 * @param {Wire.Events["info"]} message
 */
export function confirmsAction({ topic }) {
  return acting > 0 && (topic === "done" || topic === "event");
}

/**
 * @param {string} label
 * @param {number} number
 * @param {string} action
 * @param {".primary"} [look]
 */
export function actionButton(label, number, action, look) {
  return button(label, () => act(number, action), look, { "data-key": `${action} ${number}` });
}

/** @param {number} number */
export function ownEntry(number) {
  return state.entries.find((entry) => entry.number === number);
}

/** @param {Wire.TournamentRow} summary */
export function isOrganiser({ organiser }) {
  return Boolean(state.me?.account) && state.me?.name === organiser;
}

/** @param {Wire.TournamentRow} summary */
export function mayDirect(summary) {
  return isOrganiser(summary) || Boolean(state.me?.moderator);
}

/** @param {Wire.TournamentRow} summary */
export function isOver({ stage }) {
  return stage === "finished" || stage === "cancelled";
}
