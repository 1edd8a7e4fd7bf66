// Who is ahead, by the pieces that the other side has no match for.

/** @import { Skin } from "./skins.js" */

/**
 * For each of two seats: the opponent's pieces that it is up by, and its lead in points.
 * @param {Skin} skin
 * @param {string[]} cells
 */
export function material({ worth = [] }, cells) {
  /** @param {string} letter */
  const count = (letter) => cells.filter((piece) => piece === letter).length;
  return [0, 1].map((seat) => {
    const kinds = worth.map(([letters, points]) => {
      const [own, theirs] = [letters[seat], letters[1 - seat]];
      return { theirs, points, surplus: count(own) - count(theirs) };
    });
    return {
      /** @type {string[]} */
      pieces: kinds.flatMap(({ theirs, surplus }) => Array(Math.max(0, surplus)).fill(theirs)),
      lead: kinds.reduce((sum, { points, surplus }) => sum + points * surplus, 0),
    };
  });
}
