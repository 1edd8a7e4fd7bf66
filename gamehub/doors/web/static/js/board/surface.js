// A game's board or card table. It is not in skins.js, which the lobby loads without either.

import { CardTable } from "../cards/card-table.js";
import { Board } from "./board.js";

/** @import { Hooks, Surface } from "./board.js" */
/** @import { Size } from "./geometry.js" */
/** @import { Skin } from "./skins.js" */

/**
 * @param {Skin} skin
 * @param {Size} size
 * @param {(move: string) => unknown} onMove
 * @param {Hooks} [hooks]
 * @returns {Surface}
 */
export function surface(skin, size, onMove, hooks) {
  const { scoring } = skin;
  return scoring ? new CardTable(scoring, onMove, hooks) : new Board(skin, size, onMove, hooks);
}
