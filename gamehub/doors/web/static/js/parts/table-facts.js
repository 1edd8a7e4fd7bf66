// A table's terms in words.

import { skinOf } from "../board/skins.js";
import { timeControl } from "../format.js";
import { gameKind } from "../state.js";

/**
 * What sets a table apart, as short phrases.
 * @param {Wire.TableRow} table
 */
export function tableFacts({ game, clock, options, casual, locked, private: hidden }) {
  const unusual = gameKind(game).options.filter(
    (option) => options[option.name] !== option.default,
  );
  const words = skinOf(game).options;
  return [
    clock ? timeControl(clock) : "No clock",
    ...unusual.map(({ name }) => words?.[name]?.fact(options[name]) ?? `${name} ${options[name]}`),
    ...(casual ? ["Casual"] : []),
    ...(hidden ? ["Private"] : locked ? ["Locked"] : []),
  ];
}
