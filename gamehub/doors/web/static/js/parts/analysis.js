// Other moves tried in a replay, and the bot's opinion. The hub knows the rules, and is asked.

import { History } from "../board/history.js";
import { ask, Refusal } from "../socket.js";

/** @typedef {Required<Wire.Requests["analyse"]>} Line */
/** @typedef {{ply: number, moves: string[], history: History}} Variation */

/** Positions that are only stepped past are not asked about. */
const DEBOUNCE_MS = 200;
const RETRY_MS = 2000;

export class Analysis {
  /** @type {Variation | null} */
  variation = null;
  #id;
  #game;
  #played;
  #onChange;
  #signal;
  /** @type {Map<string, Wire.Continuations>} */
  #continuations = new Map();
  /** @type {Map<string, Wire.Advice | Refusal | "thinking">} */
  #opinions = new Map();
  /** @type {string | null} */
  #wanted = null;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {Wire.Recording} recording
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor({ summary, game }, onChange, signal) {
    this.#id = summary.id;
    this.#game = game;
    this.#played = new History(game);
    this.#onChange = onChange;
    this.#signal = signal;
  }

  get history() {
    return this.variation?.history ?? this.#played;
  }

  /**
   * Undefined until the hub has said.
   * @param {number} ply
   */
  continuationsAt(ply) {
    const line = this.#lineTo(ply);
    const known = this.#continuations.get(keyOf(line));
    if (keyOf(line) !== this.#wanted) {
      this.#wanted = keyOf(line);
      clearTimeout(this.#timer);
      if (!known) this.#fetchLater(line, DEBOUNCE_MS);
    }
    return known;
  }

  /** @param {number} ply */
  opinionAt(ply) {
    return this.#opinions.get(keyOf(this.#lineTo(ply)));
  }

  /**
   * A move that `history` does not already go on with replaces the rest of it.
   * @param {number} ply
   * @param {string} move
   * @param {() => boolean} stillWanted
   */
  async play(ply, move, stillWanted) {
    const from = this.#lineTo(ply);
    const line = { ...from, moves: [...from.moves, move] };
    const found = await this.#fetch(line);
    const { step } = found;
    if (!step || !stillWanted()) return false;
    if (JSON.stringify(step) !== JSON.stringify(this.history.steps[ply])) {
      const steps = [...this.history.steps.slice(0, ply), step];
      this.variation = { ...line, history: new History({ ...this.#game, steps }) };
    }
    this.#continuations.set(keyOf(this.#lineTo(ply + 1)), found);
    return true;
  }

  /** @param {number} ply */
  async askOpinion(ply) {
    const line = this.#lineTo(ply);
    const key = keyOf(line);
    if (this.#opinions.get(key) === "thinking") return;
    this.#opinions.set(key, "thinking");
    this.#onChange();
    try {
      this.#opinions.set(key, await ask("opinion", line));
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      this.#opinions.set(key, refusal);
    }
    this.#onChange();
  }

  /**
   * @param {number} ply
   * @returns {Line}
   */
  #lineTo(ply) {
    const start = Math.min(ply, this.variation?.ply ?? ply);
    return { id: this.#id, ply: start, moves: this.variation?.moves.slice(0, ply - start) ?? [] };
  }

  /** @param {Line} line */
  async #fetch(line) {
    const found = this.#continuations.get(keyOf(line)) ?? (await ask("analyse", line));
    this.#continuations.set(keyOf(line), found);
    return found;
  }

  /**
   * Nobody has asked for this, so a refusal is not shown.
   * @param {Line} line
   * @param {number} delay
   */
  #fetchLater(line, delay) {
    this.#timer = setTimeout(async () => {
      if (this.#signal.aborted) return;
      try {
        await this.#fetch(line);
        this.#onChange();
      } catch (refusal) {
        if (!(refusal instanceof Refusal)) throw refusal;
        const again = refusal.cause === "too_fast" && keyOf(line) === this.#wanted;
        if (again) this.#fetchLater(line, RETRY_MS);
      }
    }, delay);
  }
}

/** @param {Line} line */
function keyOf({ ply, moves }) {
  return [ply, ...moves].join(" ");
}
