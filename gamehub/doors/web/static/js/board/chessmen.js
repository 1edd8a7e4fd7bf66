// Each piece is solid shapes, back to front, and then lines drawn on them.

import { svg } from "../dom.js";
import { drawing } from "./pieces.js";

const BASE = "M24 88h52v-4a7 7 0 0 0-7-7H31a7 7 0 0 0-7 7z";
/** @type {(x: number, y: number, r: number) => string} */
const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
/** @type {(y: number, half: number) => string} */
const collar = (y, half) =>
  `M${50 - half} ${y}h${2 * half}a3 3 0 0 1 0 7h${-2 * half}a3 3 0 0 1 0-7z`;

/** @type {Record<string, {solids: string[], lines?: string}>} */
const MEN = {
  p: { solids: ["M34 77c6-7 9-15 10-25h12c1 10 4 18 10 25z", ball(50, 35, 12), collar(45, 11)] },
  r: {
    solids: ["M32 77l4-38h28l4 38z", "M28 16h10v8h7v-8h10v8h7v-8h10v16l-8 8H36l-8-8z"],
    lines: "M35 32h30M38 69h24",
  },
  n: {
    solids: [
      "M31 77c0-13 9-18 15-26 2-3 2-5 1-7-5 4-10 5-14 9-3 4-7 5-10 2-4-2-6-5-4-9 4-8 8-17 15-22" +
        "l1-12 10 8c20 0 31 17 27 57z",
    ],
    lines: "M36 33l-1 2M25 47v1M53 28c9 5 13 19 12 41",
  },
  b: {
    solids: [
      "M35 77c4-4 7-8 7-14h16c0 6 3 10 7 14z",
      "M50 19C39 27 32 36 33 46c0 6 4 10 8 13h18c4-3 8-7 8-13 1-10-6-19-17-27z",
      ball(50, 15, 5),
      collar(58, 12),
    ],
    lines: "M56 33l-8 13",
  },
  q: {
    solids: [
      "M31 77l2-12-15-33 18 17-3-27 12 23 5-28 5 28 12-23-3 27 18-17-15 33 2 12z",
      ...[
        [17, 30],
        [33, 20],
        [50, 15],
        [67, 20],
        [83, 30],
      ].map(([x, y]) => ball(x, y, 4.5)),
    ],
    lines: "M38 66q12-4 24 0",
  },
  k: {
    solids: [
      "M47 7h6v6h6v6h-6v11h-6V19h-6v-6h6z",
      "M50 56c-6-9-10-15-8-22 2-9 14-9 16 0 2 7-2 13-8 22z",
      "M31 77l2-12C21 56 16 47 21 40c7-9 22-5 29 9 7-14 22-18 29-9 5 7 0 16-12 25l2 12z",
    ],
    lines: "M38 67q12-4 24 0M50 53v6",
  },
};

/** @param {string} letter */
export function chessman(letter) {
  const { solids, lines } = MEN[letter.toLowerCase()];
  return drawing(
    `chessman.${letter === letter.toLowerCase() ? "black" : "white"}`,
    [...solids, BASE].map((d) => svg("path", { d })),
    lines && svg("path.detail", { d: lines }),
  );
}
