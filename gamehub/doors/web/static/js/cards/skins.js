// How Hearts and Spades look.

import { drawing } from "../board/pieces.js";
import { svg } from "../dom.js";
import { count } from "../format.js";
import { cardArt, cardFace, pip } from "./faces.js";
import { layDown, readTable } from "./position.js";
import { HEARTS, SPADES } from "./scoring.js";
import { describePlay, describeTable } from "./speech.js";

/** @import { Skin } from "../board/skins.js" */
/** @import { Scoring } from "./scoring.js" */

const PAUSE_MS = { card: 420, trick: 1400, pass: 1200, hand: 5000 };
const KEYS =
  "Arrows go from card to card, and Enter plays one or chooses it for a pass. Tab goes on to " +
  "the bids, or to the button that passes. C reads the clocks, L the last move and B the table. " +
  "M is for typing a move.";
const TARGET = { label: "Play to", fact: (/** @type {number} */ points) => `To ${points}` };

/** @type {Skin} */
export const HEARTS_SKIN = {
  ...cardSkin("hearts", "h", HEARTS, ["qs", "kh", "ah"]),
  // The hub ranks the highest score first, so it counts penalties below zero.
  score: Math.abs,
  options: {
    target: TARGET,
    passing: { label: "Pass three cards", fact: (on) => (on ? "Passing" : "No passing") },
  },
};

/** @type {Skin} */
export const SPADES_SKIN = {
  ...cardSkin("spades", "s", SPADES, ["js", "ks", "as"]),
  options: {
    target: TARGET,
    hands: { label: "Hands, at most", fact: (hands) => `At most ${count(hands, "hand")}` },
  },
};

/**
 * @param {string} key
 * @param {string} suit
 * @param {Scoring} scoring
 * @param {string[]} fan The cards that stand for the game.
 * @returns {Skin}
 */
function cardSkin(key, suit, scoring, fan) {
  /** @type {(card: string, index: number) => SVGElement} */
  const fanned = (card, index) => {
    const transform = `rotate(${(index - 1) * 19} 50 104) translate(28 17) scale(0.44)`;
    return svg("g", { transform }, cardArt(card));
  };
  return {
    key,
    piece: cardFace,
    badge: () => drawing("suit-badge", pip(suit, 50, 50, 68)),
    emblem: () => drawing("card-fan", fan.map(fanned)),
    scoring,
    rotates: true,
    teams: scoring.sides,
    noTakebacks: true,
    keys: KEYS,
    guess: layDown,
    pause,
    gains: (_, cells) => readTable(cells).betweenTricks,
    listing,
    describeMove: (history, names) => describePlay(scoring, history, names),
    describePosition: (cells, names) => describeTable(scoring, cells, names),
  };
}

/** @type {NonNullable<Skin["pause"]>} */
function pause({ path }, cells) {
  const { scored, betweenTricks, phase } = readTable(cells);
  if (scored) return PAUSE_MS.hand;
  if (betweenTricks) return PAUSE_MS.trick;
  return path.length > 1 && phase === "play" ? PAUSE_MS.pass : PAUSE_MS.card;
}

/**
 * A line for each trick, in the order of play. Bids and passes are longer, so two fill a line.
 * @type {NonNullable<Skin["listing"]>}
 */
function listing(before) {
  const { seats, phase } = readTable(before);
  if (phase !== "play") {
    const made = seats.filter(({ bid, passed }) => bid || passed.length).length;
    return { round: null, column: `${(made % 2) * 2 + 2} / span 2` };
  }
  const played = seats.filter(({ card }) => card).length;
  const taken = seats.reduce((sum, { tricks }) => sum + Number(tricks), 0);
  return { round: played ? null : taken + 1, column: played + 2 };
}
