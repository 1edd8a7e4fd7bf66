// A grid of cells to look at and point at. It knows no rules, and a skin gives it its look.

import { button, closest, fill, h, refresh, setVars } from "../dom.js";
import { closing, dialog } from "../parts/dialog.js";
import { allowDragging } from "./dragging.js";
import { layoutOf, neighbour } from "./geometry.js";
import { animate } from "./motion.js";
import { Picker } from "./picker.js";
import { offerPromotion } from "./promotion.js";
import { describeCell } from "./speech.js";

/** @import { Choices } from "../state.js" */
/** @import { Place, Size } from "./geometry.js" */
/** @import { History } from "./history.js" */
/** @import { Skin } from "./skins.js" */

/**
 * @typedef {object} Shown
 * @property {string[]} cells
 * @property {Wire.Step | null} step
 * @property {number | null} seat
 * @property {number} quarterTurns
 * @property {Choices} choices
 * @property {number | null} lifted
 * @property {Wire.CompoundMove[]} [compound] Those among the choices.
 * @property {number[]} [premove] Its path, which may be empty. With this the choices are premoves.
 * @property {number[]} [hint] The path of a move to suggest.
 * @property {number} [viewpoint] The nearest seat.
 * @property {string[]} [names] By seat.
 * @property {History} [history]
 * @property {number} [ply] How many of its steps led here.
 * @property {boolean} [live] It is the present position of a game in play.
 */

/**
 * @typedef {object} Surface What a game is played on: a `Board`, or a `CardTable`.
 * @property {HTMLElement} element
 * @property {(shown: Shown) => void} draw
 * @property {(cell: number) => void} [pickUp]
 * @property {(plates: HTMLElement[]) => void} [placePlates] If it has places for them.
 */

/**
 * @typedef {object} Hooks
 * @property {(path: number[] | null) => unknown} [onPremove] Null cancels it.
 * @property {(path: number[] | null) => unknown} [onObstacle] Cells that make no move, or null.
 * @property {AbortSignal} [signal] For when the board is taken away.
 */

const RIGHT_BUTTON = 2;
/** @type {Record<string, [dx: number, dy: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  // In any other role a screen reader would keep the arrow keys for itself.
  #grid = h(".board", { role: "application", "aria-label": "Board" });
  #pathlessMoves = h(".buttons");
  #backdrop = h(".backdrop", { "aria-hidden": "true" });
  #skin;
  #layout;
  #size;
  #onMove;
  #onPremove;
  #onObstacle;
  #closeDialog = () => {};
  #cells;
  /** @type {Place[]} */
  #places = [];
  #picker = new Picker({});
  /** @type {Shown} No real position has -1 turns, so the first `draw` arranges the cells. */
  #shown = { cells: [], step: null, seat: null, quarterTurns: -1, choices: {}, lifted: null };

  /**
   * @param {Skin} skin
   * @param {Size} size
   * @param {(move: string) => unknown} onMove
   * @param {Hooks} [hooks]
   */
  constructor(skin, { width, height }, onMove, { onPremove, onObstacle, signal } = {}) {
    this.#skin = skin;
    this.#layout = layoutOf(skin);
    this.#size = { width, height };
    this.#onMove = onMove;
    this.#onPremove = onPremove;
    this.#onObstacle = onObstacle;
    this.#cells = Array.from({ length: width * height }, (_, cell) => this.#buildCell(cell));
    const present = this.#cells.filter((_, cell) => this.#layout.name(cell, width));
    this.#grid.append(...(this.#layout.backdrop ? [this.#backdrop] : []), ...present);
    this.#grid.hidden = !this.#cells.length;
    this.#grid.addEventListener("keydown", (event) => this.#onKey(event));
    this.#grid.addEventListener("contextmenu", (event) => {
      if (!this.#picker.picked.length && !this.#shown.premove?.length) return;
      event.preventDefault();
      // A finger that rests on a piece before dragging it asks for the menu too.
      if (event.button === RIGHT_BUTTON) this.#cancel();
    });
    signal?.addEventListener("abort", () => this.#closeDialog());
    present[0]?.setAttribute("tabindex", "0");
    allowDragging(
      this.#grid,
      (cell) => this.pickUp(cell),
      (cell) => this.#drop(cell),
    );
    this.element = h(".frame", this.#grid, this.#pathlessMoves);
  }

  /** @param {Shown} shown */
  draw(shown) {
    const before = this.#shown;
    this.#shown = shown;
    if (shown.quarterTurns !== before.quarterTurns) this.#arrange();
    if (shown.choices !== before.choices || shown.quarterTurns !== before.quarterTurns) {
      this.#closeDialog();
    }
    if (shown.choices !== before.choices || shown.compound !== before.compound) {
      this.#picker = new Picker(shown.choices, shown.compound).carryOn(this.#picker);
      refresh(
        this.#pathlessMoves,
        this.#picker.pathless.map((move) => button(move, () => this.#onMove(move))),
      );
    }
    if (shown.cells !== before.cells) {
      this.#placePieces(before.cells);
      const show = this.#layout.animate ?? animate;
      if (before.cells.length) show(this.#cells, before.cells, shown, this.#skin);
    }
    refresh(this.#backdrop, this.#layout.backdrop?.(shown));
    this.#mark();
  }

  /** @param {number} cell Whatever else was in hand. */
  pickUp(cell) {
    this.#picker.picked = [];
    this.#point(cell);
  }

  /**
   * @param {number} cell
   * @returns {HTMLButtonElement}
   */
  #buildCell(cell) {
    const { width } = this.#size;
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const zone = this.#skin.zone ? `.seat-${this.#skin.zone(x, y)}` : "";
    return h(`button.cell.${this.#layout.look(cell, width)}${zone}`, {
      type: "button",
      tabindex: -1,
      "data-cell": cell,
      onclick: () => this.#point(cell),
      onfocus: ({ target }) => {
        for (const each of this.#cells) each.tabIndex = each === target ? 0 : -1;
      },
      onpointerenter: () => this.#aim(cell),
      onpointerleave: () => this.#aim(null),
    });
  }

  #arrange() {
    const { places, columns, rows } = this.#layout.arrange(this.#size, this.#shown);
    this.#places = places;
    setVars(this.#grid, { columns, rows });
    places.forEach(({ area, across, down }, cell) => {
      const { style, dataset } = this.#cells[cell];
      style.gridArea = area;
      Object.assign(dataset, { across, down });
    });
  }

  /** @param {string[]} before */
  #placePieces(before) {
    this.#shown.cells.forEach((piece, cell) => {
      if (piece === before[cell] || !this.#cells[cell].parentNode) return;
      fill(this.#cells[cell], piece ? this.#skin.piece(piece) : null);
      this.#cells[cell].ariaLabel = describeCell(this.#skin, this.#size.width, cell, piece);
    });
  }

  #mark() {
    const { cells, step, lifted, seat, premove, hint } = this.#shown;
    const [next, { picked }] = [this.#picker.next(), this.#picker];
    const starts = this.#picker.next([]);
    const endangered = step && this.#skin.endangered?.(step, cells);
    this.#cells.forEach((element, cell) => {
      const target = next.has(cell) && ((next.get(cell) && !premove) || picked.length > 0);
      const marks = {
        last: step?.path.includes(cell),
        picked: picked.includes(cell) || cell === lifted,
        movable: starts.get(cell) === false,
        target,
        premove: premove?.includes(cell),
        occupied: cells[cell],
        endangered: cell === endangered,
        highlighted: step?.highlights?.includes(cell),
        hinted: hint?.includes(cell),
      };
      for (const [name, on] of Object.entries(marks)) element.classList.toggle(name, Boolean(on));
      const notes = [
        target && (premove ? "possible premove" : "legal move"),
        marks.picked && "picked up",
        marks.premove && "premove",
        marks.last && "last move",
        marks.highlighted && "highlighted",
        marks.hinted && "suggested",
      ];
      element.ariaDescription = notes.filter(Boolean).join(", ") || null;
      element.ariaPressed = marks.picked ? "true" : null;
    });
    this.#grid.className = `board seat-${seat ?? 0}${premove ? " premoving" : ""}`;
  }

  /**
   * Where pieces drop, pointing anywhere in a column means the cell that they would reach.
   * @param {number} cell
   */
  #targetCell(cell) {
    const { width } = this.#size;
    /** @param {number} other */
    const inColumn = (other) => other % width === cell % width;
    return this.#skin.drops ? ([...this.#picker.next().keys()].find(inColumn) ?? cell) : cell;
  }

  /** @param {number | null} cell */
  #aim(cell) {
    this.#grid.querySelector(".aimed")?.classList.remove("aimed");
    if (cell !== null) this.#cells[this.#targetCell(cell)].classList.add("aimed");
  }

  /** @param {number} cell */
  #drop(cell) {
    if (this.#picker.next().has(cell)) return this.#point(cell);
    const path = [...this.#picker.picked, cell];
    if (!this.#shown.premove) this.#onObstacle?.(path);
  }

  /** @param {number} cell */
  #point(cell) {
    const { cells, premove } = this.#shown;
    if (!premove) this.#reportObstacle(this.#targetCell(cell), Boolean(cells[cell]));
    this.#closeDialog();
    const moves = this.#picker.point(this.#targetCell(cell));
    this.#mark();
    const { choices } = this.#shown;
    if (premove) this.#onPremove?.(moves.length ? choices[moves[0]] : null);
    else if (moves.length === 1) this.#onMove(moves[0]);
    else if (moves.length) this.#chooseAmong(moves, cell);
  }

  /**
   * To change one's mind about a piece, or to click an empty cell with none in hand, is no mistake.
   * @param {number} cell
   * @param {boolean} occupied
   */
  #reportObstacle(cell, occupied) {
    const [{ picked }, starts] = [this.#picker, this.#picker.next([])];
    if (!starts.size) return;
    const placing = [...starts.values()].includes(true);
    const meant = picked.length > 0 || occupied || placing;
    const allowed = this.#picker.next().has(cell) || starts.has(cell);
    this.#onObstacle?.(meant && !allowed ? [...picked, cell] : null);
  }

  #cancel() {
    this.#picker.picked = [];
    this.#mark();
    this.#onPremove?.(null);
  }

  /**
   * @param {string[]} moves
   * @param {number} cell Where they all end.
   */
  #chooseAmong(moves, cell) {
    const { promotion, piece, names } = this.#skin;
    if (promotion) {
      const options = moves.map((move) => {
        const letter = promotion(move, this.#shown.seat);
        return { piece: piece(letter), name: names?.[letter], choose: () => this.#onMove(move) };
      });
      this.#closeDialog = offerPromotion(this.#cells[cell], this.#places[cell], options);
      return;
    }
    this.#closeDialog = dialog("Which move?", (close) => {
      /** @param {string} move */
      const choose = (move) => closing(close, () => this.#onMove(move));
      const options = moves.map((move) => button(move, choose(move)));
      return h(".buttons", options);
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Escape") {
      this.#cancel();
    } else if (Object.hasOwn(ARROWS, event.key)) {
      event.preventDefault();
      const [dx, dy] = ARROWS[event.key];
      const from = this.#places[Number(closest(event.target, ".cell")?.dataset.cell)];
      const to = (this.#layout.neighbour ?? neighbour)(this.#places, from, dx, dy);
      this.#cells[to]?.focus();
    }
  }
}
