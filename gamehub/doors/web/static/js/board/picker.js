// Narrowing the hub's list of legal moves down to one, as the player points at cells.

/** @import { Choices } from "../state.js" */

export class Picker {
  /** @type {number[]} */
  picked = [];
  #moves;

  /**
   * @param {Choices} choices
   * @param {{move: string, path: number[]}[]} [others] Second ways to point at some of them.
   */
  constructor(choices, others = []) {
    this.#moves = Object.entries(choices);
    for (const { move, path } of others) this.#moves.push([move, path]);
  }

  /**
   * Keep a piece in hand when the choices change under it, if it still has a move.
   * @param {Picker} earlier
   */
  carryOn({ picked }) {
    if (this.next(picked).size) this.picked = picked;
    return this;
  }

  /** The moves that cannot be made by pointing. */
  get pathless() {
    return this.#moves.filter(([, path]) => !path.length).map(([move]) => move);
  }

  /** The cells that can be pointed at next, and for each whether that completes a move. */
  next(picked = this.picked) {
    const ahead = this.#following(picked).filter(([, path]) => path.length > picked.length);
    return new Map(
      ahead.map(([, path]) => [path[picked.length], path.length === picked.length + 1]),
    );
  }

  /**
   * Returns the moves that this completes: none, one, or several to choose among.
   * @param {number} cell
   */
  point(cell) {
    if (this.next().has(cell)) this.picked = [...this.picked, cell];
    else this.picked = cell !== this.picked[0] && this.next([]).has(cell) ? [cell] : [];
    if (!this.picked.length) return [];
    const complete = this.#following(this.picked).filter(
      ([, p]) => p.length === this.picked.length,
    );
    if (complete.length) this.picked = [];
    return complete.map(([move]) => move);
  }

  /** @param {number[]} picked */
  #following(picked) {
    return this.#moves.filter(([, path]) => picked.every((cell, index) => path[index] === cell));
  }
}
