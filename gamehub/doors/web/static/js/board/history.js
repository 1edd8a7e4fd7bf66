// Every position of a game, from the changes that the hub says each move made.

import { required } from "../assert.js";

/** @typedef {{cells: string[], scores: number[], step: Wire.Step | null}} Position */

export class History {
  /** @type {Wire.Step[]} */
  steps = [];
  /** @type {Position[]} */
  #positions;

  /** @param {Wire.Events["game"]} game */
  constructor({ board: { width, height, cells }, scores, steps }) {
    this.width = width;
    this.height = height;
    this.#positions = [{ cells, scores, step: null }];
    for (const step of steps) this.add(step);
  }

  /** @param {Wire.Step} step */
  add(step) {
    this.#positions.push(this.with(step));
    this.steps.push(step);
  }

  /**
   * The position that one more step would lead to.
   * @param {Wire.Step} step
   * @returns {Position}
   */
  with(step) {
    const cells = [...required(this.#positions.at(-1)).cells];
    for (const [cell, piece] of step.changes) cells[cell] = piece;
    return { cells, scores: step.scores ?? [], step };
  }

  /**
   * The steps that follow these. Null if the game no longer begins with them.
   * @param {Wire.Step[]} start
   */
  since(start) {
    const same = JSON.stringify(this.steps.slice(0, start.length)) === JSON.stringify(start);
    return same ? this.steps.slice(start.length) : null;
  }

  /** @param {number} moves */
  after(moves) {
    return this.#positions[moves];
  }
}
