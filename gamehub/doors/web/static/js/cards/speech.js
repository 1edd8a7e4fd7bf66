// A card table in words, for a screen reader.

import { cardName, isFaceUp } from "./faces.js";
import { readTable, SEATS } from "./position.js";

/** @import { History } from "../board/history.js" */
/** @import { CardPosition } from "./position.js" */
/** @import { Scoring } from "./scoring.js" */

/**
 * @param {Scoring} scoring
 * @param {History} history With at least one step.
 * @param {string[]} names
 */
export function describePlay(scoring, history, names) {
  const ply = history.steps.length;
  const { seat, label, path } = history.steps[ply - 1];
  const [before, now] = [history.after(ply - 1).cells, readTable(history.after(ply).cells)];
  if (seat < 0) return `${label} is dealt. ${describeHands(now, names)}`.trim();
  const { card, lastCard } = now.seats[seat];
  const played = path.length === 1;
  const passed = path.map((cell) => before[cell]).filter(isFaceUp);
  const move = played
    ? cardName(card || lastCard)
    : passed.length
      ? `passes ${list(passed)}`
      : label;
  const sentences = [`${names[seat]}: ${move}.`];
  if (path.length > 1 && now.phase === "play") {
    now.seats.forEach(({ passed }, each) => {
      if (passed.some(isFaceUp)) sentences.push(`${names[each]} receives ${list(passed)}.`);
    });
  }
  if (played && now.betweenTricks) sentences.push(`${names[now.leader ?? 0]} takes the trick.`);
  if (now.scored) sentences.push(describeScores(scoring, now, names));
  return sentences.join(" ");
}

/**
 * @param {Scoring} scoring
 * @param {string[]} cells
 * @param {string[]} names
 */
export function describeTable(scoring, cells, names) {
  const now = readTable(cells);
  const order = now.seats.map((_, place) => ((now.leader ?? 0) + place) % SEATS);
  const trick = order
    .filter((seat) => now.seats[seat].card)
    .map((seat) => `${names[seat]}, ${cardName(now.seats[seat].card)}`);
  const tallies = now.seats
    .map(scoring.tally)
    .map((text, seat) => text && `${names[seat]}: ${text}.`);
  const sentences = [
    trick.length && `Trick: ${trick.join("; ")}.`,
    describeHands(now, names),
    ...tallies,
    describeScores(scoring, now, names),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {CardPosition} position
 * @param {string[]} names
 */
function describeHands({ seats }, names) {
  const seen = seats.map(({ hand }) => hand.map(({ card }) => card).filter(isFaceUp));
  return seen
    .flatMap((cards, seat) => (cards.length ? `${names[seat]} holds ${list(cards)}.` : []))
    .join(" ");
}

/**
 * @param {Scoring} scoring
 * @param {CardPosition} position
 * @param {string[]} names
 */
function describeScores({ sides }, { seats }, names) {
  const totals = sides.map(
    (side) => `${side.map((seat) => names[seat]).join(" and ")}, ${seats[side[0]].total}`,
  );
  return `Scores: ${totals.join("; ")}.`;
}

/** @param {string[]} cards */
function list(cards) {
  return cards.map(cardName).join(", ");
}
