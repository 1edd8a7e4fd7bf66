// A position from a game's rules, on a board that takes no input.

import { h } from "../dom.js";
import { layoutOf } from "./geometry.js";
import { surface } from "./surface.js";

/** @import { Skin } from "./skins.js" */

/**
 * @param {Skin} skin
 * @param {Wire.Figure} figure
 */
export function diagram(skin, { caption, board: position, turn, step, paths }) {
  const { cells } = position;
  const board = surface(skin, position, () => {});
  const choices = Object.fromEntries(paths.map((path) => [path.join(), path]));
  // Beside marked moves, the marks of the last one would only confuse.
  const last = paths.length ? null : step;
  board.draw({ cells, step: last, seat: turn, quarterTurns: 0, choices, lifted: null });
  if (paths[0]?.length > 1) board.pickUp?.(paths[0][0]);
  board.element.inert = true;
  const looks = { "data-game": skin.key, vars: { aspect: layoutOf(skin).aspect(position) } };
  return h("figure.diagram", looks, board.element, h("figcaption", caption));
}
