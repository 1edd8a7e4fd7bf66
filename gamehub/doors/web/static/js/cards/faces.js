// Playing cards, each drawn in a box of 100 by 140. A card is its name, such as "qs", or "??".

import { h, svg } from "../dom.js";

const FACE_DOWN = "??";
const STEM = "C5 34 9 43 17 50H-17C-9 43-5 34-4 20";

/** @type {Record<string, {name: string, colour: string, outline: string}>} In a box of ±50. */
const SUITS = {
  c: {
    name: "clubs",
    colour: "black",
    outline: `M-12-8A23 23 0 1 1 12-8A23 23 0 1 1 4 20${STEM}A23 23 0 1 1-12-8z`,
  },
  d: {
    name: "diamonds",
    colour: "red",
    outline: "M0-50Q18-22 40 0Q18 22 0 50Q-18 22-40 0Q-18-22 0-50z",
  },
  s: {
    name: "spades",
    colour: "black",
    outline: `M0-50C14-28 46-12 46 12C46 36 14 40 4 20${STEM}C-14 40-46 36-46 12C-46-12-14-28 0-50z`,
  },
  h: {
    name: "hearts",
    colour: "red",
    outline: "M0 48C-14 26-48 6-48-20C-48-52-8-54 0-27C8-54 48-52 48-20C48 6 14 26 0 48z",
  },
};
/** @type {Record<string, string>} */
const RANK_NAMES = { t: "10", j: "jack", q: "queen", k: "king", a: "ace" };

/** @type {Record<string, string>} In a box of 12 by 18, so that no font is needed. */
const RANK_STROKES = {
  2: "M.5 4C1-1.5 11.5-1.5 11.5 5C11.5 10 1 12 .5 18H12",
  3: "M1 0H11L5 7C14 6 14 18 6 18Q2 18 .5 15",
  4: "M9 18V0L0 13H13",
  5: "M11 0H2L1 8C14 2 15 18 6 18Q2 18 .5 15",
  6: "M10 .5C3-2 .5 5 .5 12C.5 20 11.5 20 11.5 12.5C11.5 5 2 5.5 .5 12",
  7: "M0 0H12Q5 9 4.5 18",
  8: "M6 8C-.5 8-.5 0 6 0S12.5 8 6 8C-1.5 8-1.5 18 6 18S13.5 8 6 8",
  9: "M2 17.5C9 20 11.5 13 11.5 6C11.5-2 .5-2 .5 5.5C.5 13 10 12.5 11.5 6",
  t: "M-1.5 0V18M4.5 5C4.5-1.7 13.5-1.7 13.5 5V13C13.5 19.7 4.5 19.7 4.5 13z",
  j: "M5 0H12M9.5 0V13C9.5 19.7 .5 19.7 .5 13",
  q: "M0 6C0-2 12-2 12 6V12C12 20 0 20 0 12zM6.5 13L13 20",
  k: "M1 0V18M11.5 0L1 11M5 7.5L12 18",
  a: "M0 18L6 0L12 18M2 13H10",
};

/** @type {Record<string, [sides: number[], middle: number[]]>} The height of each pip, from -1. */
const PIPS = {
  2: [[], [-1, 1]],
  3: [[], [-1, 0, 1]],
  4: [[-1, 1], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-0.5]],
  8: [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  9: [[-1, -0.33, 0.33, 1], [0]],
  t: [
    [-1, -0.33, 0.33, 1],
    [-0.67, 0.67],
  ],
};
/** @type {Record<string, {hair: string, hat: string, beard?: string}>} */
const COURT = {
  j: {
    hair: "M40 32h20l2 16h-24z",
    hat: "M36 34q0-11 14-11q10 0 13 5l5-9q2 9-4 15z",
  },
  q: {
    hair: "M41 31h18q5 10 7 25h-32q2-15 7-25z",
    hat: "M41 33l-3-10q5 1 7 5q1-6 5-9q4 3 5 9q2-4 7-5l-3 10z",
  },
  k: {
    hair: "M40 32h20q1 9 4 16h-28q3-7 4-16z",
    hat: "M39 33l-2-14l7 7l6-9l6 9l7-7l-2 14z",
    beard: "M42 43q4 3 8 1q4 2 8-1q0 10-8 15q-8-5-8-15z",
  },
};

/** @param {string} card */
export function isFaceUp(card) {
  return card !== FACE_DOWN;
}

/** @param {string} card */
export function cardName(card) {
  const [rank, suit] = card;
  return isFaceUp(card) ? `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit].name}` : "face-down card";
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size Below zero, it is upside down.
 */
export function pip(suit, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${size / 100})`;
  return svg("path.suit", { d: SUITS[suit].outline, transform });
}

/** @param {string} card */
export function cardFace(card) {
  return svg("svg.playing-card", { viewBox: "0 0 100 140", "aria-hidden": "true" }, cardArt(card));
}

/** @param {string} card */
export function cardArt(card) {
  const paper = svg("rect.paper", { x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 });
  if (!isFaceUp(card)) return svg("g.card-art", paper, back());
  const [rank, suit] = card;
  const index = () => [
    svg("path.rank", { d: RANK_STROKES[rank], transform: "translate(8 8)" }),
    pip(suit, 14, 40, 17),
  ];
  return svg(`g.card-art.${SUITS[suit].colour}`, paper, middle(rank, suit), bothWaysUp(index));
}

/**
 * Only the corner, for a hand that has little room.
 * @param {string} card
 */
export function smallCard(card) {
  if (!isFaceUp(card)) return h("span.small-card.back");
  const [rank, suit] = card;
  const mark = svg("svg", { viewBox: "0 0 100 100" }, pip(suit, 50, 50, 100));
  return h(`span.small-card.${SUITS[suit].colour}`, rank === "t" ? "10" : rank.toUpperCase(), mark);
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function middle(rank, suit) {
  if (rank === "a") return pip(suit, 50, 70, suit === "s" ? 56 : 44);
  if (rank in COURT) {
    const frame = svg("rect.court", { x: 28, y: 13, width: 44, height: 114, rx: 3 });
    return [frame, bothWaysUp(() => figure(rank))];
  }
  const [sides, centre] = PIPS[rank];
  /** @type {(x: number, heights: number[]) => SVGElement[]} */
  const column = (x, heights) => heights.map((y) => pip(suit, x, 70 + 41 * y, y > 0 ? -19 : 19));
  return [column(36, sides), column(50, centre), column(64, sides)];
}

/** @param {string} rank */
function figure(rank) {
  const { hair, hat, beard } = COURT[rank];
  return svg(
    "g.figure",
    svg(`path.${rank === "k" ? "grey" : "gold"}`, { d: hair }),
    svg("path.robe", { d: "M28 70v-7q4-10 16-12h12q12 2 16 12v7z" }),
    svg("path.lining", { d: "M42 51h16l-3 19h-10z" }),
    svg("path.gold", { d: "M37 53l5-2l5 19h-5zM63 53l-5-2l-5 19h5z" }),
    svg("path.skin", { d: "M42 32h16v9q0 10-8 11q-8-1-8-11z" }),
    beard && svg("path.grey", { d: beard }),
    svg("path.features", { d: "M45.5 38.5h2M52.5 38.5h2M48 46.5q2 1 4 0" }),
    svg(`path.${rank === "j" ? "robe" : "gold"}`, { d: hat }),
  );
}

function back() {
  /** @param {number} size */
  const lozenge = (size) =>
    `M50 ${70 - size * 1.5}l${size} ${size * 1.5}L50 ${70 + size * 1.5}L${50 - size} 70z`;
  return [
    svg("rect.reverse", { x: 6, y: 6, width: 88, height: 128, rx: 4 }),
    svg("path.ornament", { d: `M12 12h76v116H12z${[38, 28, 18, 8].map(lozenge).join("")}` }),
  ];
}

/** @param {() => Dom.Child} half */
function bothWaysUp(half) {
  return [half(), svg("g", { transform: "rotate(180 50 70)" }, half())];
}
