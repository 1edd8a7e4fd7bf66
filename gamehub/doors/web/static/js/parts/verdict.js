// How a game ended, at a glance. The status has the hub's sentence.

import { h } from "../dom.js";
import { mySeat } from "../state.js";

const HEADLINES = { won: "You won", lost: "You lost", drawn: "Draw", over: "Game over" };

/** @param {Wire.Events["table"]} message */
export function verdict({ result, names }) {
  if (!result) return null;
  const outcome = outcomeFor(mySeat(), result);
  return h(
    "p.verdict",
    { "data-outcome": outcome },
    h("strong", HEADLINES[outcome]),
    names.length === 2 && h("span", points(result)),
  );
}

/**
 * @param {number | null} seat
 * @param {Wire.ResultRow} result
 */
function outcomeFor(seat, { verdict, winners }) {
  if (verdict === "drawn") return "drawn";
  if (verdict !== "won" || seat === null) return "over";
  return winners.includes(seat) ? "won" : "lost";
}

/** @param {Wire.ResultRow} result */
function points({ verdict, winners }) {
  if (verdict === "drawn") return "½–½";
  return verdict === "won" && [0, 1].map((seat) => Number(winners.includes(seat))).join("–");
}
