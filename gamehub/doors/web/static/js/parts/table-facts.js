// A table's terms in words.

import { timeControl } from "../format.js";
import { gameKind, state } from "../state.js";

/**
 * A guest who took an open seat would make it casual.
 * @param {Wire.TableRow} table
 */
function isRated({ rated, state: stage, seats }) {
  const joinable = stage === "waiting" && seats.some(({ kind }) => kind === "open");
  return rated && (state.me?.account || !joinable);
}

/**
 * What sets a table apart, as short phrases.
 * @param {Wire.TableRow} table
 */
export function tableFacts(table) {
  const { game, clock, options, locked, private: hidden } = table;
  const unusual = gameKind(game).options.filter(
    (option) => options[option.name] !== option.default,
  );
  return [
    clock ? timeControl(clock) : "No clock",
    ...unusual.map(({ name }) => `${name} ${options[name]}`),
    isRated(table) ? "Rated" : "Casual",
    ...(hidden ? ["Private"] : locked ? ["Locked"] : []),
  ];
}
