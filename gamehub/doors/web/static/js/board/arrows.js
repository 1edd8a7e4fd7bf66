// Arrows and rings, drawn with the right button to think with. Nobody else sees them.

import { closest, find, svg } from "../dom.js";

const RIGHT_BUTTON = 2;

export class Arrows {
  #layer = svg("svg.arrows", { preserveAspectRatio: "none", "aria-hidden": "true" });
  #position = "";

  /** @param {HTMLElement} frame */
  constructor(frame) {
    /** @type {HTMLElement | null} */
    let from = null;
    frame.addEventListener("pointerdown", ({ button, target }) => {
      // With a piece in hand or a premove, a right click cancels that.
      const draws = button === RIGHT_BUTTON && !find(frame, ".cell.picked, .cell.premove");
      from = draws ? closest(target, ".cell") : null;
      if (button !== RIGHT_BUTTON) this.#layer.replaceChildren();
    });
    frame.addEventListener("pointerup", ({ button, target }) => {
      const to = closest(target, ".cell");
      if (button === RIGHT_BUTTON && from && to) this.#toggle(from, to);
      from = null;
    });
    frame.addEventListener("contextmenu", (event) => {
      if (event.button === RIGHT_BUTTON && closest(event.target, ".cell")) event.preventDefault();
    });
  }

  /** @param {string} position They are erased when this changes. */
  belongTo(position) {
    if (position !== this.#position) this.#layer.replaceChildren();
    this.#position = position;
  }

  /**
   * @param {HTMLElement} from
   * @param {HTMLElement} to
   */
  #toggle(from, to) {
    const [grid, key] = [from.parentElement, `${from.dataset.cell} ${to.dataset.cell}`];
    const drawn = this.#layer.querySelector(`[data-cells="${key}"]`);
    if (drawn || !grid) return drawn?.remove();
    // Measured in cells, so that it keeps its place when the board is resized.
    const unit = from.offsetWidth;
    /** @param {HTMLElement} cell */
    const centre = (cell) => [
      (cell.offsetLeft + cell.offsetWidth / 2) / unit,
      (cell.offsetTop + cell.offsetHeight / 2) / unit,
    ];
    const shape = from === to ? ring(centre(to)) : arrow(centre(from), centre(to));
    shape.dataset.cells = key;
    const [width, height] = [grid.clientWidth / unit, grid.clientHeight / unit];
    this.#layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#layer.append(shape);
    grid.append(this.#layer);
  }
}

/** @param {number[]} centre */
function ring([cx, cy]) {
  return svg("circle", { cx, cy, r: 0.45 });
}

/**
 * @param {number[]} from
 * @param {number[]} to
 */
function arrow([x, y], [toX, toY]) {
  const length = Math.hypot(toX - x, toY - y);
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const neck = length - 0.45;
  return svg("path", {
    d: `M0 -.08H${neck}V-.28L${length} 0L${neck} .28V.08H0Z`,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
  });
}
