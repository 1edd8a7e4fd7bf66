// How each game looks. A game that is not listed gets the plain skin.

import { HEARTS_SKIN, SPADES_SKIN } from "../cards/skins.js";
import { h } from "../dom.js";
import { chessman } from "./chessmen.js";
import { DOTS_SKIN } from "./dots.js";
import { counter, cross, disc, nought, pyramid } from "./pieces.js";
import { CHINESE_SKIN } from "./star.js";

/** @import { Scoring } from "../cards/scoring.js" */
/** @import { Layout } from "./geometry.js" */
/** @import { History } from "./history.js" */

/**
 * @typedef {object} Skin
 * @property {string} key
 * @property {(letter: string) => SVGElement} piece
 * @property {(seat: number) => SVGElement} badge
 * @property {string[]} [sample] Four cells that stand for the game.
 * @property {() => SVGElement} [emblem] In place of those.
 * @property {Layout} [layout] For cells that are not squares.
 * @property {Scoring} [scoring] It is played at a card table, and not on a board.
 * @property {Record<string, string>} [names] Of the pieces, by letter.
 * @property {string[]} [sides] The names of the seats.
 * @property {boolean} [rotates] Each player sees their own side nearest.
 * @property {(x: number, y: number) => number} [zone] The seat whose colour a cell has.
 * @property {string[]} [zoneNames] By seat.
 * @property {string} [placed] By seat, the piece that a move puts on the board.
 * @property {[letters: string, points: number][]} [worth] Each kind of piece, as each seat has it.
 * @property {boolean} [canals] They run between the zones.
 * @property {boolean} [drops] Pieces fall down columns.
 * @property {(move: string, seat: number | null) => string} [promotion] The piece that it makes.
 * @property {(step: Wire.Step, cells: string[]) => number | false} [endangered] A cell to warn of.
 * @property {string} [scenery] A piece that never changes, and is not read out.
 * @property {number[][]} [teams]
 * @property {boolean} [noTakebacks] The hub refuses them all, so none is offered.
 * @property {Record<string, {label: string, fact: (value: number) => string}>} [options] In words.
 * @property {(score: number) => number} [score] As players count it.
 * @property {(seats: number, viewpoint: number) => {far: number[], near: number[]}} [plateRows]
 *   The plates in each row, by their places clockwise from the viewpoint.
 * @property {(seat: number, path: number[], cells: string[]) => Wire.Step["changes"]} [guess]
 *   What pointing at this path shows before the hub answers.
 * @property {(step: Wire.Step, cells: string[]) => number} [pause] Milliseconds to stay on show.
 * @property {(step: Wire.Step, cells: string[]) => boolean} [gains] It sounds like a capture.
 * @property {(before: string[]) => {round: number | null, column: number | string}} [listing]
 *   Where the next move goes in the list, and the number of any round that it begins.
 * @property {string} [keys] What the keyboard does.
 * @property {(history: History, names: string[]) => string} [describeMove] The last one.
 * @property {(cells: string[], names: string[]) => string} [describePosition]
 */

const MEN = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/** @type {Skin[]} */
const SKINS = [
  {
    key: "chess",
    piece: chessman,
    badge: (seat) => chessman("Kk"[seat]),
    names: Object.fromEntries(
      Object.entries(MEN).flatMap(([letter, name]) => [
        [letter.toUpperCase(), `white ${name}`],
        [letter, `black ${name}`],
      ]),
    ),
    sides: ["White", "Black"],
    rotates: true,
    promotion: (move, seat) => (seat ? move.slice(-1) : move.slice(-1).toUpperCase()),
    endangered: ({ label, seat }, cells) => /[+#]$/.test(label) && cells.indexOf("kK"[seat]),
    worth: [
      ["Pp", 1],
      ["Nn", 3],
      ["Bb", 3],
      ["Rr", 5],
      ["Qq", 9],
    ],
    sample: ["n", "k", "Q", "P"],
  },
  {
    key: "martian",
    piece: (letter) => pyramid(" PDQ".indexOf(letter)),
    badge: () => pyramid(3),
    names: { P: "pawn", D: "drone", Q: "queen" },
    rotates: true,
    zone: (x, y) =>
      [
        [0, 3],
        [1, 2],
      ][y >> 2][x >> 2],
    zoneNames: ["red", "blue", "green", "purple"],
    canals: true,
    sample: ["Q", "P", "D", "Q"],
  },
  {
    key: "reversi",
    piece: (letter) => disc(letter === "B" ? "black" : "white"),
    badge: (seat) => disc(seat ? "white" : "black"),
    names: { B: "black", W: "white" },
    sides: ["Black", "White"],
    placed: "BW",
    sample: ["W", "B", "B", "W"],
  },
  {
    key: "connectx",
    piece: (letter) => disc(letter === "R" ? "red" : "yellow"),
    badge: (seat) => disc(seat ? "yellow" : "red"),
    names: { R: "red", Y: "yellow" },
    sides: ["Red", "Yellow"],
    placed: "RY",
    drops: true,
    sample: ["", "R", "R", "Y"],
  },
  {
    key: "tictactoe",
    piece: (letter) => (letter === "X" ? cross() : nought()),
    badge: (seat) => (seat ? nought() : cross()),
    sides: ["X", "O"],
    placed: "XO",
    sample: ["X", "O", "", "X"],
  },
  HEARTS_SKIN,
  SPADES_SKIN,
  CHINESE_SKIN,
  DOTS_SKIN,
];

/** @type {Skin} */
const PLAIN = {
  key: "plain",
  piece: counter,
  badge: (seat) => counter(String(seat + 1)),
  sample: ["A", "", "", "B"],
};

/** @param {string} game */
export function skinOf(game) {
  return SKINS.find(({ key }) => key === game) ?? PLAIN;
}

/**
 * A corner of the game's board, to know it by.
 * @param {string} game
 */
export function emblem(game) {
  const { key, sample = [], piece, emblem: picture } = skinOf(game);
  const looks = ["light.seat-1", "dark.seat-1", "dark.seat-0", "light.seat-0"];
  const cells = sample.map((letter, n) =>
    h(`span.cell.${looks[n]}`, letter ? piece(letter) : null),
  );
  const board = h("span.board", picture?.() ?? cells);
  return h("span.emblem", { "data-game": key, "aria-hidden": "true" }, board);
}
