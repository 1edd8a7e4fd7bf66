// The nearest hand: cards to look at, and to point at.

import { closest, find, h, setVars } from "../dom.js";
import { cardFace, cardName, isFaceUp } from "./faces.js";

/**
 * @typedef {object} Held
 * @property {string} card
 * @property {number} cell
 * @property {boolean} playable
 * @property {boolean} barred Another card could be played now, but not this one.
 * @property {boolean | null} chosen For a pass. Null if there is none to choose.
 * @property {boolean} received
 */

const MAX_NARROW_ROW = 7;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Hand {
  // In any other role a screen reader would keep the arrow keys for itself.
  element = h(".board.hand", { role: "application", "aria-label": "Hand", tabindex: -1 });
  /** @type {Map<string, HTMLButtonElement>} A card keeps its button, and so slides along. */
  #buttons = new Map();
  #onPoint;

  /** @param {(cell: number) => void} onPoint */
  constructor(onPoint) {
    this.#onPoint = onPoint;
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {Held[]} cards */
  draw(cards) {
    const focused = this.element.contains(document.activeElement);
    const before = this.#buttons;
    const place = [...before.values()].findIndex(({ tabIndex }) => tabIndex === 0);
    this.#buttons = new Map(
      cards.map(({ card, cell }) => {
        const key = isFaceUp(card) ? card : String(cell);
        return [key, before.get(key) ?? this.#build(card)];
      }),
    );
    for (const [key, button] of before) if (!this.#buttons.has(key)) button.remove();
    const buttons = [...this.#buttons.values()];
    buttons.forEach((button, index) => {
      const there = this.element.children[index] ?? null;
      if (there !== button) this.element.insertBefore(button, there);
      setVars(button, fan(index, cards.length));
      mark(button, cards[index]);
    });
    const current =
      buttons.find(({ tabIndex }) => tabIndex === 0) ??
      buttons[Math.max(0, place)] ??
      buttons.at(-1);
    if (current) current.tabIndex = 0;
    if (focused) this.focus();
  }

  /** Between hands there is no card to hold it. */
  focus() {
    (find(this.element, '[tabindex="0"]') ?? this.element).focus({ preventScroll: true });
  }

  /**
   * @param {string} card
   * @returns {HTMLButtonElement}
   */
  #build(card) {
    const button = h("button", { type: "button", tabindex: -1, "data-card": card }, cardFace(card));
    button.ariaLabel = cardName(card);
    button.addEventListener("click", () => this.#onPoint(Number(button.dataset.cell)));
    button.addEventListener("focus", () => {
      for (const each of this.#buttons.values()) each.tabIndex = each === button ? 0 : -1;
    });
    return button;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    /** @type {(HTMLElement | null)[]} */
    const buttons = [...this.#buttons.values()];
    const from = buttons.indexOf(closest(event.target, "button"));
    buttons.at((from + ARROWS[event.key]) % buttons.length)?.focus();
  }
}

/**
 * A card's place from the middle: in one row, and in the two that a narrow screen needs.
 * @param {number} index
 * @param {number} size
 */
function fan(index, size) {
  const upper = size > MAX_NARROW_ROW ? Math.ceil(size / 2) : 0;
  const [start, length] = index < upper ? [0, upper] : [upper, size - upper];
  return {
    "wide-x": index - (size - 1) / 2,
    "narrow-x": index - start - (length - 1) / 2,
    "narrow-y": upper ? Number(index >= upper) : 0.5,
  };
}

/**
 * @param {HTMLButtonElement} button
 * @param {Held} held
 */
function mark(button, { cell, playable, barred, chosen, received }) {
  button.dataset.cell = String(cell);
  for (const [name, on] of Object.entries({ playable, barred, received })) {
    button.classList.toggle(name, on);
  }
  button.ariaPressed = chosen === null ? null : String(chosen);
  const notes = [playable && "legal move", received && "passed to you"];
  button.ariaDescription = notes.filter(Boolean).join(", ") || null;
}
