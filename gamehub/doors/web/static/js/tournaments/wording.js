// Tournaments in words.

import { count, date, factLine, timeControl } from "../format.js";
import { unusualOptions } from "../parts/table-facts.js";
import { gameKind } from "../state.js";

/** @type {Record<Wire.System, string>} */
export const SYSTEMS = { swiss: "Swiss", "round-robin": "Round robin", arena: "Arena" };
/** @type {Record<Wire.BoardOutcome, [string, string]>} By seat. */
export const OUTCOMES = {
  "1-0": ["1", "0"],
  "1/2-1/2": ["½", "½"],
  "0-1": ["0", "1"],
  "+-": ["+", "−"],
  "-+": ["−", "+"],
  "--": ["−", "−"],
};
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Partial<Record<Intl.LDMLPluralRule, string>>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd" };

/** @param {number} value */
export function points(value) {
  return value % 1 === 0.5 ? `${Math.floor(value) || ""}½` : String(value);
}

/** @param {number} value */
export function pointsInWords(value) {
  return `${points(value)} ${value > 0 && value <= 1 ? "point" : "points"}`;
}

/** @param {number} place */
export function ordinal(place) {
  return `${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}`;
}

/** @param {Wire.BoardOutcome} outcome */
export function result(outcome) {
  return OUTCOMES[outcome].join(outcome.includes("1") ? "–" : "/");
}

/**
 * For those who do not know the signs for a forfeit.
 * @param {Wire.BoardOutcome} outcome
 * @param {string[]} names
 */
export function resultInWords(outcome, names) {
  if (outcome.includes("1")) return result(outcome);
  return outcome === "--" ? "both forfeit" : `${names[outcome.indexOf("+")]} wins by forfeit`;
}

/** @param {Wire.BoardRow} board */
export function boardNumber({ label }) {
  return label.slice(label.indexOf(".") + 1);
}

/** @param {Wire.TournamentRow} summary */
export function terms({ system, game, clock, options, rounds, minutes, casual, by_invitation }) {
  const facts = [
    `${gameKind(game).title} ${timeControl(clock)}`,
    ...unusualOptions(game, options),
    SYSTEMS[system],
    rounds && count(rounds, "round"),
    minutes && count(minutes, "minute"),
    casual ? "Casual" : "Rated",
    by_invitation && "By invitation",
  ];
  return factLine(facts);
}

/** @param {Wire.TournamentRow} summary */
export function progress({ stage, paused, starts, round, rounds }) {
  if (stage === "open") return starts ? `Starts ${date(starts)}` : "Open for entries";
  if (stage !== "running") return stage === "finished" ? "Finished" : "Cancelled";
  const now = round ? `Round ${round} of ${rounds}` : "Under way";
  return paused ? `${now}, paused` : now;
}
