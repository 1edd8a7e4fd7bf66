// The board and its moves in words, for a screen reader.

import { layoutOf, squareName } from "./geometry.js";

/** @import { History } from "./history.js" */
/** @import { Skin } from "./skins.js" */

/**
 * @param {Skin} skin
 * @param {number} seat
 */
export function sideName(skin, seat) {
  return skin.sides?.[seat] ?? skin.zoneNames?.[seat];
}

/**
 * Such as "e2, white pawn".
 * @param {Skin} skin
 * @param {number} width
 * @param {number} cell
 * @param {string} piece
 */
export function describeCell(skin, width, cell, piece) {
  const zone = zoneName(skin, width, cell);
  const parts = [layoutOf(skin).name(cell, width), piece ? pieceName(skin, piece) : "empty", zone];
  return parts.filter(Boolean).join(", ");
}

/**
 * @param {number[]} path
 * @param {number} width
 */
export function describePath(path, width, name = squareName) {
  return path.map((cell) => name(cell, width)).join(" to ");
}

/**
 * The last move, as its label and as what it did.
 * @param {Skin} skin
 * @param {History} history
 * @param {string[]} names
 */
export function describeLastMove(skin, history, names) {
  const { steps, width } = history;
  const step = steps.at(-1);
  if (!step) return "No moves yet.";
  if (skin.describeMove) return skin.describeMove(history, names);
  const [before, after] = [history.after(steps.length - 1), history.after(steps.length)];
  const [from, to] = step.path;
  const [moved, met] = [before.cells[from], before.cells[to]];
  const path = describePath(step.path, width, layoutOf(skin).name);
  const parts = [
    step.label,
    moved ? `${pieceName(skin, moved)} ${path}` : !step.label.startsWith(path) && path,
    moved && met && `onto ${pieceName(skin, met)}`,
    typeof skin.endangered?.(step, after.cells) === "number" && "check",
    after.scores.join() !== before.scores.join() && `score ${after.scores.join(" to ")}`,
  ];
  return `${names[step.seat] ?? "By chance"}: ${parts.filter(Boolean).join(", ")}.`;
}

/**
 * Each kind of piece, and where it stands.
 * @param {Skin} skin
 * @param {History} history
 * @param {string[]} names
 */
export function describePosition(skin, history, names) {
  const { steps, width } = history;
  const [{ cells }, { name }] = [history.after(steps.length), layoutOf(skin)];
  if (skin.describePosition) return skin.describePosition(cells, names);
  /** @type {Map<string, string[]>} */
  const squares = new Map();
  cells.forEach((piece, cell) => {
    if (!piece || piece === skin.scenery || !name(cell, width)) return;
    const kind = [zoneName(skin, width, cell), pieceName(skin, piece)].filter(Boolean).join(", ");
    squares.set(kind, [...(squares.get(kind) ?? []), name(cell, width)]);
  });
  const kinds = [...squares].map(([kind, where]) => `${kind}: ${where.join(", ")}.`);
  return kinds.sort().join(" ") || "The board is empty.";
}

/**
 * @param {Skin} skin
 * @param {string} piece
 */
export function pieceName(skin, piece) {
  return skin.names?.[piece] ?? piece;
}

/**
 * @param {Skin} skin
 * @param {number} width
 * @param {number} cell
 */
function zoneName({ zone, zoneNames }, width, cell) {
  return zone && zoneNames && `${zoneNames[zone(cell % width, Math.floor(cell / width))]} zone`;
}
