// How Dots looks. Its grid has a cell for each dot, each line and each box.

import { svg } from "../dom.js";
import { count } from "../format.js";
import { squareName } from "./geometry.js";
import { animate } from "./motion.js";
import { drawing } from "./pieces.js";

/** @import { Layout } from "./geometry.js" */
/** @import { Skin } from "./skins.js" */

const KINDS = ["point", "level", "upright", "box"];
const PAUSE_MS = 260;

/** @type {Layout} */
const LATTICE = {
  aspect: ({ width, height }) => (width + 1) / (height + 1),
  name(cell, width) {
    const [x, y] = [(cell % width) / 2, Math.floor(cell / width) / 2];
    const [from, to] = [Math.floor, Math.ceil].map((round) =>
      squareName(round(y) * width + round(x), width),
    );
    const kind = kindOf(cell, width);
    return kind === "point" ? from : kind === "box" ? `box ${from}` : `${from}-${to}`;
  },
  look: kindOf,
  /** Every cell is as large as a box, and overlaps its neighbours, so a line is easy to hit. */
  arrange({ width, height }) {
    const places = Array.from({ length: width * height }, (_, cell) => {
      const [column, y] = [cell % width, Math.floor(cell / width)];
      const row = height - 1 - y;
      const dot = kindOf(cell, width) === "point";
      return {
        column,
        row,
        area: `${row + 1} / ${column + 1} / span 2 / span 2`,
        across: dot && y === 0 ? squareName(column / 2, width)[0] : "",
        down: dot && column === 0 ? y / 2 + 1 : "",
      };
    });
    const [columns, rows] = [width, height].map(
      (n) => `repeat(${n + 1}, minmax(var(--half), 1fr))`,
    );
    return { places, columns, rows };
  },
  animate(elements, before, shown, skin) {
    if (shown.step) reveal(elements[shown.step.path[0]]);
    animate(elements, before, shown, skin);
  },
};

/** @type {Skin} */
export const DOTS_SKIN = {
  key: "dots",
  layout: LATTICE,
  piece: (letter) => drawing("whole", shape(letter)),
  badge: (seat) =>
    drawing("whole", svg("g", { transform: "matrix(.8 0 0 .8 10 10)" }, shape("AB"[seat]))),
  emblem,
  names: { ".": "dot", "-": "drawn", "|": "drawn", A: "red", B: "blue" },
  scenery: ".",
  sides: ["Red", "Blue"],
  guess: (_, [cell], cells) => [
    [cell, cells[cell - 1] === "." && cells[cell + 1] === "." ? "-" : "|"],
  ],
  pause: () => PAUSE_MS,
  gains: ({ highlights }) => Boolean(highlights),
  options: {
    width: { label: "Boxes across", fact: (boxes) => count(boxes, "column") },
    height: { label: "Boxes down", fact: (boxes) => count(boxes, "row") },
  },
};

/**
 * @param {number} cell
 * @param {number} width
 */
function kindOf(cell, width) {
  return KINDS[((cell % width) % 2) + 2 * (Math.floor(cell / width) % 2)];
}

/**
 * A large board scrolls. `scrollIntoView` would move the page as well.
 * @param {HTMLElement} cell
 */
function reveal({ parentElement: board, offsetLeft, offsetTop, offsetWidth: size }) {
  if (!board) return;
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = board;
  /** @type {(now: number, start: number, extent: number) => number} */
  const nearest = (now, start, extent) => Math.min(start, Math.max(now, start + size - extent));
  board.scrollTo(
    nearest(scrollLeft, offsetLeft, clientWidth),
    nearest(scrollTop, offsetTop, clientHeight),
  );
}

/**
 * Owners differ in their mark as well as in colour.
 * @param {string} letter
 */
function shape(letter) {
  if (letter === ".") return svg("circle.lattice-dot", { cx: 50, cy: 50, r: 9 });
  if (letter === "-") return svg("path.lattice-line", { d: "M0 50h100" });
  if (letter === "|") return svg("path.lattice-line", { d: "M50 0v100" });
  return svg(
    `g.owned.seat-${"AB".indexOf(letter)}`,
    svg("rect", { x: 10, y: 10, width: 80, height: 80, rx: 9 }),
    letter === "A"
      ? svg("circle", { cx: 50, cy: 50, r: 14 })
      : svg("path", { d: "M50 32l18 18l-18 18l-18-18z" }),
  );
}

function emblem() {
  const rows = [".-. .", "|A|  ", ".-.-.", "  |B|", ".-.-."];
  const cells = rows.flatMap((row, y) => [...row].map((letter, x) => ({ letter, x, y })));
  /** @param {(typeof cells)[number]} cell */
  const draw = ({ letter, x, y }) =>
    svg("g", { transform: `translate(${x * 17 - 1} ${y * 17 - 1}) scale(.34)` }, shape(letter));
  const [marks, dots] = [/[-|AB]/, /\./].map((kind) =>
    cells.filter(({ letter }) => kind.test(letter)),
  );
  return drawing("whole", marks.map(draw), dots.map(draw));
}
