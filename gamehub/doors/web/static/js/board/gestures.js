// What the hub says of how a game's moves are pointed at, and what follows from it for a position.

import { ask, Refusal } from "../socket.js";
import { sleep } from "../timers.js";

/** @import { Choices } from "../state.js" */
/** @import { Skin } from "./skins.js" */

/** @type {Wire.Gestures} */
export const NO_GESTURES = { reach: [], compound_moves: [] };

const RETRY_MS = 2000;

/** @type {Map<string, Wire.Gestures>} */
const known = new Map();

/**
 * A game can be played without them, so a refusal is passed over, unless waiting will mend it.
 * @param {string} game
 * @param {number} seats
 * @param {AbortSignal} signal
 * @returns {Promise<Wire.Gestures>}
 */
export async function fetchGestures(game, seats, signal) {
  const key = `${game} ${seats}`;
  try {
    if (!known.has(key)) known.set(key, await ask("pointing", { game, seats }));
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (refusal.cause === "too_fast") {
      await sleep(RETRY_MS);
      if (!signal.aborted) return fetchGestures(game, seats, signal);
    }
  }
  return known.get(key) ?? NO_GESTURES;
}

/**
 * The compound moves among these choices.
 * @param {Wire.Gestures} gestures
 * @param {Choices} choices
 * @param {string[]} cells
 */
export function compoundMoves({ compound_moves: all }, choices, cells) {
  return all.filter(({ move, piece, path }) => move in choices && cells[path[0]] === piece);
}

/**
 * What a seat may point at out of turn. Each path stands for itself, as no move has it yet.
 * @param {Wire.Gestures} gestures
 * @param {Skin} skin
 * @param {number} seat
 * @param {string[]} cells
 * @returns {Choices}
 */
export function premoves({ reach }, skin, seat, cells) {
  const paths = cells.flatMap((piece, cell) => {
    if (skin.placed) return piece ? [] : [[cell]];
    return (reach[seat]?.[piece]?.[cell] ?? []).map((target) => [cell, target]);
  });
  return Object.fromEntries(paths.map((path) => [path.join(), path]));
}
