// A table's terms in words.

import { timeControl } from "../format.js";
import { gameKind } from "../state.js";

/**
 * What sets a table apart, as short phrases.
 * @param {Wire.TableRow} table
 */
export function tableFacts({ game, clock, options, casual, locked, private: hidden }) {
  return [
    clock ? timeControl(clock) : "No clock",
    ...unusualOptions(game, options),
    ...(casual ? ["Casual"] : []),
    ...(hidden ? ["Private"] : locked ? ["Locked"] : []),
  ];
}

/**
 * @param {string} game
 * @param {Wire.Options} options
 */
export function unusualOptions(game, options) {
  return gameKind(game)
    .options.filter((option) => options[option.name] !== option.default)
    .map(({ name }) => `${name} ${options[name]}`);
}
