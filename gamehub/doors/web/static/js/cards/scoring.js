// How each card game's score is written down: beside a seat, for a side, and on the score sheet.

import { h } from "../dom.js";
import { count } from "../format.js";

/** @import { CardPosition, SeatFacts } from "./position.js" */

/**
 * @typedef {object} Scoring
 * @property {number[][]} sides The seats that share a score.
 * @property {(seat: SeatFacts) => string} tally How a seat's hand is going.
 * @property {(seats: SeatFacts[]) => string} [sideTally] The same for partners.
 * @property {(seats: SeatFacts[]) => string} [detail] What lay behind a finished hand's score.
 */

/** @type {Scoring} */
export const HEARTS = {
  sides: [[0], [1], [2], [3]],
  tally: ({ tricks, points }) =>
    Number(tricks) ? `${count(Number(tricks), "trick")} · ${count(Number(points), "pt")}` : "",
};

/** @type {Scoring} */
export const SPADES = {
  sides: [
    [0, 2],
    [1, 3],
  ],
  tally: ({ tricks, bid }) => bid && (bid === "nil" ? `${tricks} of nil` : `${tricks} of ${bid}`),
  sideTally(seats) {
    const bidders = seats.filter(({ bid }) => Number(bid));
    const progress = `${sum(bidders, "tricks")} of ${sum(bidders, "bid")} · `;
    return `${bidders.length ? progress : ""}${count(Number(seats[0].bags), "bag")}`;
  },
  detail(seats) {
    const [bids, tricks] = [seats.map(({ bid }) => bid), seats.map(({ tricks }) => tricks)];
    return `bid ${bids.join("+")}, took ${tricks.join("+")}`;
  },
};

/**
 * @param {Scoring} scoring
 * @param {CardPosition[]} hands The end of each.
 * @param {CardPosition} now
 * @param {string[]} names
 */
export function scoreSheet({ sides, detail }, hands, now, names) {
  /** @type {(title: string | number, cell: (seats: number[]) => Dom.Child) => HTMLElement} */
  const row = (title, cell) =>
    h(
      "tr",
      h("th", { scope: "row" }, title),
      sides.map((side) => h("td", cell(side))),
    );
  /** @param {CardPosition} hand */
  const handRow = ({ number, seats }) =>
    row(number, (side) => [
      seats[side[0]].lastHand,
      detail && h("small", detail(side.map((seat) => seats[seat]))),
    ]);
  /** @param {number[]} side */
  const heading = (side) =>
    h(
      `th.seat-${side[0]}`,
      { scope: "col" },
      side.map((seat) => h("span", names[seat])),
    );
  return h(
    "table.score-sheet",
    h("thead", h("tr", h("th", { scope: "col" }, "Hand"), sides.map(heading))),
    h("tbody", hands.map(handRow)),
    h(
      "tfoot",
      row("Total", ([seat]) => {
        const { total, bags } = now.seats[seat];
        return [total, bags && h("small", count(Number(bags), "bag"))];
      }),
    ),
  );
}

/**
 * @param {SeatFacts[]} seats
 * @param {"tricks" | "bid"} fact
 */
function sum(seats, fact) {
  return seats.reduce((total, seat) => total + Number(seat[fact]), 0);
}
