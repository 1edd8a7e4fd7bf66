// A game on show, live or from the archive: its board, its players and its moves.

import { required } from "../assert.js";
import { Board } from "../board/board.js";
import { skinOf } from "../board/skins.js";
import { h } from "../dom.js";
import { MoveList } from "./move-list.js";
import { Plates } from "./plates.js";

/** @import { History } from "../board/history.js" */
/** @import { Choices } from "../state.js" */
/** @import { Players } from "./plates.js" */

/** @typedef {Players & {seat?: number | null, choices?: Choices, lifted?: number | null}} Facts */

export class GameView {
  #history;
  #skin;
  #board;
  #plates;
  #moves;
  /** @type {Facts | null} */
  #facts = null;
  #rotations = 0;

  /**
   * @param {string} game
   * @param {History} history
   * @param {number} seats
   * @param {(move: string) => unknown} onMove
   * @param {AbortSignal} signal
   */
  constructor(game, history, seats, onMove, signal) {
    const redraw = () => this.draw(required(this.#facts));
    const rotate = () => {
      this.#rotations++;
      redraw();
    };
    this.#history = history;
    this.#skin = skinOf(game);
    this.#board = new Board(this.#skin, history, onMove);
    this.#plates = new Plates(this.#skin, signal);
    this.#moves = new MoveList(history, seats, redraw, this.#skin.rotates ? rotate : null, signal);
    this.moves = this.#moves.element;
    const vars = { aspect: history.width / history.height || 1 };
    this.stage = h(".stage", { vars }, this.#plates.far, this.#board.element, this.#plates.near);
    this.stage.dataset.game = this.#skin.key;
    requestAnimationFrame(() => this.#moves.draw());
  }

  /** @param {Facts} facts */
  draw(facts) {
    this.#facts = facts;
    const { seats, seat = null, choices = {}, lifted = null } = facts;
    const { shown, atLatest } = this.#moves;
    const viewpoint = ((seat ?? 0) + this.#rotations) % seats.length;
    const { cells, scores, step } = this.#history.after(shown);
    this.#board.draw({
      cells,
      step,
      seat,
      quarterTurns: this.#skin.rotates ? (viewpoint * 4) / seats.length : 0,
      choices: atLatest ? choices : {},
      lifted: atLatest ? lifted : null,
    });
    this.#plates.draw({ ...facts, viewpoint, scores });
    this.#moves.draw();
    this.stage.classList.toggle("in-the-past", !atLatest);
  }
}
