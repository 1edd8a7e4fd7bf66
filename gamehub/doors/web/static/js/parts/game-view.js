// A game on show, live or from the archive: its board, its players and its moves.

import { required } from "../assert.js";
import { Arrows } from "../board/arrows.js";
import { layoutOf } from "../board/geometry.js";
import { skinOf } from "../board/skins.js";
import { surface } from "../board/surface.js";
import { stepByWheel } from "../board/wheel.js";
import { button, closest, h, refresh } from "../dom.js";
import { count } from "../format.js";
import { MoveList } from "./move-list.js";
import { Plates } from "./plates.js";

/** @import { Hooks, Shown, Surface } from "../board/board.js" */
/** @import { History, Position } from "../board/history.js" */
/** @import { Players } from "./plates.js" */

/**
 * @typedef {object} Live
 * @property {boolean} [live] The game goes on while one looks back.
 * @property {number | null} [mover] In a replay: the seat that has the choices, in any position.
 * @property {number} [backlog] How many of the last moves are yet to be shown.
 * @property {Position} [guess] What a move that is on its way will lead to.
 */

/** @typedef {Pick<Shown, "seat" | "choices" | "lifted" | "compound" | "premove" | "hint">} Pointing */
/** @typedef {Players & Live & Partial<Pointing>} Facts */

const NO_CHOICES = {};

export class GameView {
  #pastCue = h(".prompt.looking-back");
  #history;
  #skin;
  /** @type {Surface} */
  #board;
  #plates;
  #moves;
  #arrows;
  /** @type {Facts | null} */
  #facts = null;
  /** How often the board has been turned. */
  rotations = 0;
  onRotate = () => {};

  /**
   * @param {string} game
   * @param {History} history
   * @param {number} seats
   * @param {(move: string) => unknown} onMove
   * @param {AbortSignal} signal
   * @param {Hooks & {onStep?: () => void, onSkip?: () => void}} [hooks] With `onStep`, drawing a
   *   step is left to it. `onSkip` is for a click on the board while there is a backlog.
   */
  constructor(game, history, seats, onMove, signal, hooks = {}) {
    const redraw = hooks.onStep ?? (() => this.draw(required(this.#facts)));
    const rotate = () => {
      this.rotations++;
      this.onRotate();
      redraw();
    };
    this.#history = history;
    this.#skin = skinOf(game);
    const { key, rotates, listing } = this.#skin;
    this.#board = surface(this.#skin, history, onMove, { ...hooks, signal });
    this.#plates = new Plates(this.#skin, signal, this.#board.placePlates?.bind(this.#board));
    this.#moves = new MoveList(history, seats, redraw, rotates ? rotate : null, signal, listing);
    this.moves = this.#moves.element;
    this.moves.dataset.game = key;
    this.tools = this.#moves.tools;
    // Anywhere else it would move the buttons that step back, while they are being pressed.
    this.tools.before(this.#pastCue);
    this.#arrows = new Arrows(this.#board.element);
    stepByWheel(this.#board.element, (moves) => this.showPly(this.shown + moves));
    /** @param {Event} event */
    const comeBack = (event) => {
      if (!this.stage.matches(".in-the-past, .catching-up")) return;
      if (closest(event.target, ".plate, .lookups")) return;
      event.stopPropagation();
      hooks.onSkip?.();
      this.showLatest();
    };
    this.#board.element.addEventListener("click", comeBack, { capture: true });
    const vars = { aspect: layoutOf(this.#skin).aspect(history) };
    this.stage = h(".stage", { vars }, this.#plates.far, this.#board.element, this.#plates.near);
    this.stage.dataset.game = key;
    requestAnimationFrame(() => this.#moves.draw(this.#facts?.backlog));
  }

  /** How many moves have been made in the position on show. */
  get shown() {
    return this.#moves.shown;
  }

  /** @param {number} ply */
  showPly(ply) {
    this.#moves.go(ply);
  }

  showLatest() {
    if (!this.#moves.atLatest) this.#moves.showLatest();
  }

  /** @param {History} history Such as what is left after a takeback. */
  show(history) {
    if (history === this.#history) return;
    this.#history = history;
    this.#moves.replace(history);
  }

  /** @param {Facts} facts */
  draw(facts) {
    const ended = this.#facts?.live && !facts.live;
    this.#facts = facts;
    if (ended) this.showLatest();
    const { seats, seat = null, choices = NO_CHOICES, lifted = null, compound, premove } = facts;
    const [{ atLatest }, { backlog = 0 }] = [this.#moves, facts];
    const shown = this.#moves.shown - (atLatest ? backlog : 0);
    const viewpoint = ((seat ?? 0) + this.rotations) % seats.length;
    const position = this.#history.after(shown);
    this.#arrows.belongTo(`${shown} ${viewpoint}`);
    const { cells, step } = (atLatest && facts.guess) || position;
    this.#board.draw({
      cells,
      step,
      hint: facts.hint,
      seat: facts.mover ?? seat,
      quarterTurns: this.#skin.rotates ? (viewpoint * 4) / seats.length : 0,
      viewpoint,
      names: seats.map(({ name }) => name ?? ""),
      history: this.#history,
      ply: shown,
      live: facts.live && atLatest,
      ...((atLatest && !backlog) || facts.mover != null
        ? { choices, lifted, compound, premove }
        : { choices: NO_CHOICES, lifted: null }),
    });
    this.#plates.draw({ ...facts, viewpoint, cells, scores: position.scores });
    this.#moves.draw(backlog);
    this.stage.classList.toggle("catching-up", backlog > 0);
    this.#drawPastCue(Boolean(facts.live) && !atLatest);
  }

  /** @param {boolean} behind */
  #drawPastCue(behind) {
    const moves = count(this.#history.steps.length - this.#moves.shown, "move");
    const back = button("Return to live", () => this.showLatest(), ".primary");
    this.stage.classList.toggle("in-the-past", behind);
    refresh(this.#pastCue, behind && [h("span.grow", `You are looking ${moves} back.`), back]);
  }
}
