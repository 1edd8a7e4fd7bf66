// What a tournament's link leads to, for someone who has yet to come in.

import { ask, Refusal } from "../socket.js";
import { progress, terms } from "./wording.js";

/** @param {string} number */
export async function preview(number) {
  try {
    const summary = await ask("preview", { number: Number(number) });
    return `${summary.name}: ${terms(summary)}. ${progress(summary)}. Come in to see it.`;
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    return "Come in to see this tournament.";
  }
}
