// Where each cell goes on the screen. The hub counts cells from the first seat's lower left.

/** @typedef {{width: number, height: number}} Size */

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
 * Each quarter turn is anticlockwise, which brings the next seat round to the near side.
 * @param {Size} size
 * @param {number} quarterTurns
 * @param {boolean} [canals]
 */
export function arrange({ width, height }, quarterTurns, canals) {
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
