// One's own moves before the hub has made them: the one on its way, and the premove after it.

import { compoundMoves, fetchGestures, NO_GESTURES, premoves } from "../board/gestures.js";
import { describePath } from "../board/speech.js";
import { sendMove } from "../send-move.js";
import { isPlaying, mySeat, myTurn, state } from "../state.js";
import { announce } from "./announcer.js";
import { playMoveSound } from "./sounds.js";

/** @import { History, Position } from "../board/history.js" */
/** @import { Skin } from "../board/skins.js" */

/**
 * @typedef {object} Sent
 * @property {number} ply
 * @property {Position} guess
 * @property {boolean} slow
 * @property {History | null} addedTo Once the hub has said yes.
 */

const SLOW_MS = 600;

export class OwnMoves {
  #skin;
  #onChange;
  #gestures = NO_GESTURES;
  /** @type {History | null} */
  #history = null;
  /** @type {Sent | null} */
  #sent = null;
  /** @type {{path: number[], piece: string} | null} */
  #premove = null;

  /**
   * @param {Skin} skin
   * @param {() => void} onChange
   */
  constructor(skin, onChange) {
    this.#skin = skin;
    this.#onChange = onChange;
  }

  /**
   * @param {string} game
   * @param {number} seats
   * @param {AbortSignal} signal
   */
  async load(game, seats, signal) {
    this.#gestures = await fetchGestures(game, seats, signal);
    this.#onChange();
  }

  /** Whether a move has been on its way for long enough to mention. */
  get slow() {
    return this.#sent?.slow ?? false;
  }

  get premove() {
    return this.#premove?.path ?? null;
  }

  /**
   * Forget what the hub has overtaken, and make the premove if its turn has come.
   * @param {History} history
   */
  settle(history) {
    if (!isPlaying() || !this.#isExpected(history)) this.#sent = this.#premove = null;
    if (this.#sent?.ply !== history.steps.length) this.#sent = null;
    this.#history = history;
    if (this.#premove && this.#onTurn) this.#makePremove(this.#premove, history.width);
  }

  /** What the board is to show and offer. */
  facts() {
    const [seat, cells] = [mySeat(), this.#cells];
    if (seat === null || !isPlaying()) return {};
    if (this.#onTurn) {
      const { choices } = state;
      return { choices, compound: compoundMoves(this.#gestures, choices, cells) };
    }
    return {
      choices: premoves(this.#gestures, this.#skin, seat, cells),
      premove: this.premove ?? [],
      guess: this.#sent?.guess,
    };
  }

  /** @param {number[]} path To point at the same again is to cancel it. */
  setPremove(path) {
    const { history } = state;
    if (!history || path.join() === this.premove?.join()) return this.cancelPremove();
    this.#premove = { path, piece: this.#cells[path[0]] };
    announce(`Premove: ${describePath(path, history.width)}.`);
    this.#onChange();
  }

  cancelPremove() {
    if (!this.#premove) return;
    this.#premove = null;
    announce("Premove cancelled.");
    this.#onChange();
  }

  /**
   * Show it at once, and undo that if it is refused.
   * @param {string} move
   */
  async play(move) {
    const { history } = state;
    if (!history || !this.#onTurn || !Object.hasOwn(state.choices, move)) return;
    const step = this.#guess(move);
    const guess = history.with(step);
    /** @type {Sent} */
    const sent = { ply: history.steps.length, guess, slow: false, addedTo: null };
    playMoveSound(step, this.#cells);
    this.#sent = sent;
    const answer = sendMove(move);
    queueMicrotask(this.#onChange);
    setTimeout(() => {
      sent.slow = true;
      if (this.#sent === sent) this.#onChange();
    }, SLOW_MS);
    try {
      sent.addedTo = await answer;
      if (sent.addedTo !== state.history) this.#onChange();
    } catch (refusal) {
      if (this.#sent === sent) this.#sent = this.#premove = null;
      this.#onChange();
      throw refusal;
    }
  }

  get #onTurn() {
    return myTurn() && !this.#sent;
  }

  get #cells() {
    const { history } = state;
    return (this.#sent?.guess ?? history?.after(history.steps.length))?.cells ?? [];
  }

  /**
   * A takeback replaces the history. So does a new connection, over which the game may have gone
   * on as foreseen, or with a takeback, or with another tab's move.
   * @param {History} history
   */
  #isExpected(history) {
    const [earlier, sent] = [this.#history, this.#sent];
    if (sent?.addedTo && sent.addedTo !== history && history.steps.length <= sent.ply) return false;
    if (!earlier || earlier === history) return true;
    const own = history.since(earlier.steps)?.filter(({ seat }) => seat === mySeat());
    return own?.every(({ path }) => path.join() === sent?.guess.step?.path.join()) ?? false;
  }

  /**
   * @param {{path: number[], piece: string}} premove
   * @param {number} width
   */
  #makePremove({ path, piece }, width) {
    const [{ choices }, cells, { drops }] = [state, this.#cells, this.#skin];
    /** @param {number[]} cells */
    const aim = (cells) => cells.map((cell) => (drops ? cell % width : cell)).join();
    const ways = [
      ...Object.entries(choices).map(([move, path]) => ({ move, path })),
      ...compoundMoves(this.#gestures, choices, cells),
    ];
    // Of several moves with one path, the hub lists the strongest promotion first.
    const way = ways.find((each) => aim(each.path) === aim(path));
    this.#premove = null;
    if (way && (path.length === 1 || cells[path[0]] === piece)) this.play(way.move);
    else announce("The premove is no longer possible.");
  }

  /**
   * What the pointing itself shows. The rest, such as discs turned over, comes from the hub.
   * @param {string} move
   * @returns {Wire.Step}
   */
  #guess(move) {
    const [seat, cells, path] = [mySeat() ?? 0, this.#cells, state.choices[move]];
    const { placed, promotion, guess } = this.#skin;
    const compound = compoundMoves(this.#gestures, { [move]: path }, cells).at(0);
    /** @type {Wire.Step["changes"]} */
    const changes = [];
    if (compound) changes.push(...compound.changes);
    else if (guess) changes.push(...guess(seat, path, cells));
    else if (path.length === 1 && placed) changes.push([path[0], placed[seat]]);
    else if (path.length === 2 && cells[path[0]]) {
      const alike = Object.values(state.choices).filter((other) => other.join() === path.join());
      const piece = alike.length > 1 && promotion ? promotion(move, seat) : cells[path[0]];
      changes.push([path[0], ""], [path[1], piece]);
    }
    return { seat, label: "", path, changes };
  }
}
