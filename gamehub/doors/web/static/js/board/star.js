// How Chinese Checkers looks. gamehub/games/chinese/star.py says how its holes lie on the grid.

import { svg } from "../dom.js";
import { reducedMotion } from "./motion.js";
import { drawing } from "./pieces.js";

/** @import { Shown } from "./board.js" */
/** @import { Layout, Place } from "./geometry.js" */
/** @import { Skin } from "./skins.js" */

/** @typedef {[x: number, y: number]} Point From the centre, in half holes across and rows up. */

const [WIDTH, HEIGHT] = [25, 17];
const ROW_LENGTHS = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];
const ROW_HEIGHT = Math.sqrt(3);
const RIM = 0.9;
const [BOX_WIDTH, BOX_HEIGHT] = [WIDTH + 1 + 2 * RIM, HEIGHT * ROW_HEIGHT + 2 * RIM];
const LETTERS = "RBGYCP";
const COLOURS = ["Red", "Blue", "Green", "Yellow", "Cyan", "Purple"];
/** @type {Record<number, number[]>} Each seat's corner, clockwise from the bottom. */
const CORNERS = { 2: [0, 3], 3: [0, 2, 4], 4: [0, 1, 3, 4], 6: [0, 1, 2, 3, 4, 5] };
/** @type {Point[]} */
const BOTTOM_CORNER = [
  [3, -5],
  [0, -8],
  [-3, -5],
];
const HOP_MS = 230;
const REST_MS = 250;

/** @type {Layout} */
const STAR = {
  aspect: () => BOX_WIDTH / BOX_HEIGHT,
  name: holeName,
  look: () => "hole",
  arrange(_, shown) {
    const turns = -homeOf(shown);
    const places = Array.from({ length: WIDTH * HEIGHT }, (_, cell) => {
      const [x, y] = turned(pointOf(cell), turns);
      const [column, row] = [x + (WIDTH - 1) / 2, (HEIGHT - 1) / 2 - y];
      if (!holeName(cell)) return { column: NaN, row: NaN, area: "", across: "", down: "" };
      return {
        column,
        row,
        area: `${row + 2} / ${column + 2} / auto / span 2`,
        across: "",
        down: "",
      };
    });
    /** @type {(tracks: number, size: number) => string} */
    const rimmed = (tracks, size) => `${RIM}fr repeat(${tracks}, minmax(0, ${size}fr)) ${RIM}fr`;
    return { places, columns: rimmed(WIDTH + 1, 1), rows: rimmed(HEIGHT, ROW_HEIGHT) };
  },
  neighbour,
  backdrop,
  animate: hop,
};

/** @type {Skin} */
export const CHINESE_SKIN = {
  key: "chinese",
  layout: STAR,
  piece: (letter) => drawing("whole", marble(LETTERS.indexOf(letter), 50, 50, 48)),
  badge: (seat) => drawing("whole", marble(seat, 50, 50, 34)),
  emblem,
  names: Object.fromEntries(COLOURS.map((name, seat) => [LETTERS[seat], name.toLowerCase()])),
  sides: COLOURS,
  rotates: true,
  pause: ({ highlights = [] }) => REST_MS + HOP_MS * (highlights.length - 1),
  plateRows(seats, viewpoint) {
    const corners = CORNERS[seats];
    /** @param {number} corner */
    const placeAt = (corner) => {
      const seat = corners.indexOf((corner + corners[viewpoint]) % 6);
      return seat < 0 ? [] : [(seat - viewpoint + seats) % seats];
    };
    return { far: [2, 3, 4].flatMap(placeAt), near: [1, 0, 5].flatMap(placeAt) };
  },
};

/**
 * Empty where the grid has no hole.
 * @param {number} cell
 */
function holeName(cell) {
  const row = Math.floor(cell / WIDTH);
  const place = (pointOf(cell)[0] + ROW_LENGTHS[row] + 1) / 2;
  const exists = Number.isInteger(place) && place >= 1 && place <= ROW_LENGTHS[row];
  return exists ? `${String.fromCharCode(97 + row)}${place}` : "";
}

/**
 * @param {number} cell
 * @returns {Point}
 */
function pointOf(cell) {
  return [(cell % WIDTH) - (WIDTH - 1) / 2, Math.floor(cell / WIDTH) - (HEIGHT - 1) / 2];
}

/**
 * @param {Point} point
 * @param {number} sixths Clockwise.
 * @returns {Point}
 */
function turned([x, y], sixths) {
  return sixths % 6 ? turned([(x + 3 * y) / 2, (y - x) / 2], (sixths + 5) % 6) : [x, y];
}

/** @param {Shown} shown */
function cornersOf({ cells }) {
  return CORNERS[[...LETTERS].filter((letter) => cells.includes(letter)).length];
}

/** @param {Shown} shown */
function homeOf(shown) {
  return cornersOf(shown)[shown.viewpoint ?? 0];
}

/**
 * No hole is straight above another, so going up or down zigzags about one line.
 * @param {Place[]} places
 * @param {Place} from
 * @param {number} dx
 * @param {number} dy
 */
function neighbour(places, from, dx, dy) {
  const lean = from.row % 2 ? -1 : 1;
  const found = (dx ? [2 * dx] : [lean, -lean]).map((across) =>
    places.findIndex(({ column, row }) => column === from.column + across && row === from.row + dy),
  );
  return found.find((cell) => cell >= 0) ?? -1;
}

/** @param {Point[]} points */
function outline(points) {
  return points.map(([x, y]) => `${x},${-y * ROW_HEIGHT}`).join(" ");
}

function wood() {
  /** @type {Point[]} */
  const edge = [
    [0, -8],
    [-4, -4],
  ];
  const points = outline(CORNERS[6].flatMap((n) => edge.map((point) => turned(point, n))));
  return [svg("polygon.rim", { points }), svg("polygon.wood", { points })];
}

/**
 * @param {number} seat
 * @param {number} corner
 */
function tint(seat, corner) {
  const points = outline(BOTTOM_CORNER.map((point) => turned(point, corner)));
  return svg(`polygon.corner.seat-${seat}`, { points });
}

/**
 * The wood, each colour's goal, and the way that the last marble went.
 * @param {Shown} shown
 */
function backdrop(shown) {
  const turns = -homeOf(shown);
  const { step } = shown;
  const route = step?.highlights?.map((cell) => turned(pointOf(cell), turns));
  return svg(
    "svg.star",
    { viewBox: `${-BOX_WIDTH / 2} ${-BOX_HEIGHT / 2} ${BOX_WIDTH} ${BOX_HEIGHT}` },
    wood(),
    cornersOf(shown).map((corner, seat) => tint(seat, corner + 3 + turns)),
    route && svg(`polyline.route.seat-${step?.seat}`, { points: outline(route) }),
  );
}

/**
 * One's own marble is already there when the hub tells its route.
 * @param {HTMLElement[]} elements
 * @param {string[]} before
 * @param {Shown} shown
 */
function hop(elements, before, { step }) {
  const route = step?.highlights ?? [];
  const end = route.at(-1);
  if (end === undefined || before[end] || !before[route[0]] || reducedMotion.matches) return;
  const target = elements[end];
  const landings = route.map((cell) => {
    const { offsetLeft, offsetTop } = elements[cell];
    const translate = `${offsetLeft - target.offsetLeft}px ${offsetTop - target.offsetTop}px`;
    return { translate, zIndex: 3, easing: "ease-in-out" };
  });
  const [piece, hops] = [target.firstElementChild, route.length - 1];
  piece?.animate(landings, HOP_MS * hops);
  piece?.animate({ scale: [1, 1.3, 1] }, { duration: HOP_MS, iterations: hops });
}

/**
 * @param {number} seat
 * @param {number} cx
 * @param {number} cy
 * @param {number} r
 */
function marble(seat, cx, cy, r) {
  return svg(
    `g.marble.colour-${seat}`,
    svg("circle.shadow", { cx: cx + r * 0.04, cy: cy + r * 0.12, r }),
    svg("circle.shaded", { cx, cy, r }),
    svg("circle.lit", { cx: cx - r * 0.08, cy: cy - r * 0.1, r: r * 0.82 }),
    svg("circle.gleam", { cx: cx - r * 0.32, cy: cy - r * 0.38, r: r * 0.22 }),
  );
}

function emblem() {
  const marbles = CORNERS[6].map((corner) => {
    const [x, y] = turned([0, -5.5], corner);
    return marble(corner, x, -y * ROW_HEIGHT, 3.1);
  });
  const holes = CORNERS[6].map((corner) => turned([4, 0], corner)).concat([[0, 0]]);
  return svg(
    "svg.piece.star",
    { viewBox: "-17.5 -17.5 35 35" },
    wood(),
    holes.map(([x, y]) => svg("circle.pit", { cx: x, cy: y * ROW_HEIGHT, r: 1 })),
    marbles,
  );
}
