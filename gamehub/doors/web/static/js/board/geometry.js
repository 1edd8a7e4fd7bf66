// Where each cell goes on the screen. The hub counts cells from the first seat's lower left.

/** @import { Shown } from "./board.js" */
/** @import { Skin } from "./skins.js" */

/** @typedef {{width: number, height: number}} Size */
/** @typedef {ReturnType<typeof arrange>["places"][number]} Place */

/**
 * @typedef {object} Layout
 * @property {(size: Size) => number} aspect
 * @property {(cell: number, width: number) => string} name Empty for a cell that is not shown.
 * @property {(cell: number, width: number) => string} look A class for the cell.
 * @property {(size: Size, shown: Shown) => ReturnType<typeof arrange>} arrange
 * @property {typeof neighbour} [neighbour]
 * @property {(shown: Shown) => SVGElement} [backdrop] What lies under the cells.
 * @property {(cells: HTMLElement[], before: string[], shown: Shown, skin: Skin) => void} [animate]
 */

const ZONE = 4;
const CANAL = "0.2fr";

/** @param {number} x */
const file = (x) => (x < 26 ? String.fromCharCode(97 + x) : `${x + 1}:`);

/**
 * @param {number} cell
 * @param {number} width
 */
export function squareName(cell, width) {
  return `${file(cell % width)}${Math.floor(cell / width) + 1}`;
}

/**
 * @param {Skin} skin
 * @returns {Layout}
 */
export function layoutOf({ layout, canals }) {
  return (
    layout ?? {
      aspect: ({ width, height }) => width / height || 1,
      name: squareName,
      look: (cell, width) => (((cell % width) + Math.floor(cell / width)) % 2 ? "light" : "dark"),
      arrange: (size, { quarterTurns }) => arrange(size, quarterTurns, canals),
    }
  );
}

/**
 * The cell that an arrow key leads to, or -1.
 * @param {Place[]} places
 * @param {Place} from
 * @param {number} dx
 * @param {number} dy
 */
export function neighbour(places, from, dx, dy) {
  return places.findIndex(
    ({ column, row }) => column === from.column + dx && row === from.row + dy,
  );
}

/**
 * Each quarter turn is anticlockwise, which brings the next seat round to the near side.
 * @param {Size} size
 * @param {number} quarterTurns
 * @param {boolean} [canals]
 */
function arrange({ width, height }, quarterTurns, canals) {
  const sideways = quarterTurns % 2 === 1;
  const [columns, rows] = sideways ? [height, width] : [width, height];
  /** @param {number} index */
  const line = (index) => index + 1 + (canals && index >= ZONE ? 1 : 0);
  const places = Array.from({ length: width * height }, (_, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const [fromRight, fromTop] = [width - 1 - x, height - 1 - y];
    const [column, row] = [
      [x, fromTop],
      [fromTop, fromRight],
      [fromRight, y],
      [y, x],
    ][quarterTurns];
    const [across, down] = sideways ? [y + 1, file(x)] : [file(x), y + 1];
    return {
      column,
      row,
      area: `${line(row)} / ${line(column)}`,
      across: row === rows - 1 ? across : "",
      down: column === 0 ? down : "",
    };
  });
  return { places, columns: tracks(columns, canals), rows: tracks(rows, canals) };
}

/**
 * @param {number} cells
 * @param {boolean} [canals]
 */
function tracks(cells, canals) {
  const all = Array(cells).fill("minmax(0, 1fr)");
  if (canals && cells > ZONE) all.splice(ZONE, 0, CANAL);
  return all.join(" ");
}
