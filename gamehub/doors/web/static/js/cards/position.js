// Reading a card table out of the hub's cells. gamehub/games/tricks/layout.py is the other half.

/** @import { History } from "../board/history.js" */

/** @typedef {ReturnType<typeof readTable>} CardPosition */
/** @typedef {CardPosition["seats"][number]} SeatFacts */

export const SEATS = 4;
export const PASS_SIZE = 3;
const WIDTH = 13;
const TRICK = 0;
const PASSED = 8;

/** @param {string[]} cells */
export function readTable(cells) {
  /** @param {number} index */
  const row = (index) => cells.slice(index * WIDTH, (index + 1) * WIDTH);
  const seats = Array.from({ length: SEATS }, (_, seat) => {
    const facts = row(SEATS + seat);
    const [card, lastCard, tricks, total, lastHand, points, bid, bags] = facts;
    const places = row(seat).map((card, place) => ({ card, cell: seat * WIDTH + place }));
    const hand = places.filter(({ card }) => card);
    const passed = facts.slice(PASSED, PASSED + PASS_SIZE).filter(Boolean);
    return { hand, card, lastCard, tricks, total, lastHand, points, bid, bags, passed };
  });
  const [phase, number, dealer, leader, lastLeader, target, broken, direction] = row(2 * SEATS);
  return {
    seats,
    phase,
    number: Number(number),
    dealer: seatIn(dealer),
    leader: seatIn(leader),
    lastLeader: seatIn(lastLeader),
    target,
    broken,
    direction,
    /** A trick has been taken, and the next is yet to be led. */
    betweenTricks: seats.every(({ card, lastCard }) => lastCard && !card),
    scored: Number(number) > 0 && (phase === "deal" || phase === "over"),
  };
}

/**
 * The seat before which this cell lies.
 * @param {number} cell
 */
export function seatAt(cell) {
  return Math.floor(cell / WIDTH) % SEATS;
}

/**
 * What pointing at these cards of a hand shows by itself: one is played, or several are passed.
 * @param {number} seat
 * @param {number[]} path
 * @param {string[]} cells
 * @returns {Wire.Step["changes"]}
 */
export function layDown(seat, path, cells) {
  const first = (SEATS + seat) * WIDTH + (path.length > 1 ? PASSED : TRICK);
  return path.flatMap((cell, index) => [
    [cell, ""],
    [first + index, cells[cell]],
  ]);
}

/**
 * The end of each hand that is over after this many moves.
 * @param {History} history
 * @param {number} ply
 */
export function scoredHands(history, ply) {
  const ends = history.steps.slice(0, ply).flatMap((_, index) => {
    const next = history.steps.at(index + 1);
    return !next || next.seat < 0 ? [readTable(history.after(index + 1).cells)] : [];
  });
  return ends.filter(({ scored }) => scored);
}

/** @param {string} text */
function seatIn(text) {
  return text ? Number(text) : null;
}
