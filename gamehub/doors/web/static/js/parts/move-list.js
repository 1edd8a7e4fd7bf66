// The list of moves, and stepping through them.

import { closest, find, h, setVars } from "../dom.js";
import { iconButton } from "./icons.js";

/** @import { History } from "../board/history.js" */
/** @import { Skin } from "../board/skins.js" */
/** @import { IconName } from "./icons.js" */

const CHANCE = -1;

export class MoveList {
  #list = h(".moves", { role: "group", "aria-label": "Moves", tabindex: 0 });
  /** @type {HTMLElement[]} */
  #buttons = [];
  /** @type {number | null} */
  #cursor = null;
  #rounds = 0;
  #lastSeat = Infinity;
  #history;
  #onStep;
  #listing;

  /**
   * @param {History} history
   * @param {number} seats
   * @param {() => void} onStep
   * @param {(() => void) | null} onFlip
   * @param {AbortSignal} signal
   * @param {Skin["listing"]} [listing]
   */
  constructor(history, seats, onStep, onFlip, signal, listing) {
    this.#listing = listing;
    this.#history = history;
    this.#onStep = onStep;
    this.#list.classList.toggle("crowded", seats > 2);
    /** @type {Record<string, [icon: IconName, label: string, go: () => void]>} */
    const steps = {
      Home: ["first", "First position", () => this.go(0)],
      ArrowLeft: ["back", "Previous move", () => this.go(this.shown - 1)],
      ArrowRight: ["forward", "Next move", () => this.go(this.shown + 1)],
      End: ["last", "Last move", () => this.go(Infinity)],
    };
    const controls = Object.values(steps).map((step) => iconButton(...step));
    const flip = onFlip && iconButton("flip", "Turn the board", onFlip);
    for (const control of [...controls, flip]) control?.setAttribute("data-repeatable", "");
    this.tools = h(".stepper", controls, flip);
    this.element = h(".move-list", this.#list, this.tools);
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const elsewhere = closest(event.target, "input, select, dialog, .board, .log");
      if (elsewhere || event.altKey || event.metaKey || !Object.hasOwn(steps, event.key)) return;
      event.preventDefault();
      steps[event.key][2]();
    };
    addEventListener("keydown", onKey, { signal });
    const resizes = new ResizeObserver(() => this.#scrollToCurrent());
    resizes.observe(this.#list);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  /** How many moves have been made in the position on show. */
  get shown() {
    return this.#cursor ?? this.#history.steps.length;
  }

  get atLatest() {
    return this.#cursor === null;
  }

  showLatest() {
    this.go(Infinity);
  }

  /** @param {History} history */
  replace(history) {
    [this.#history, this.#buttons, this.#cursor] = [history, [], null];
    [this.#rounds, this.#lastSeat] = [0, Infinity];
    if (this.#list.contains(document.activeElement)) this.#list.focus();
    this.#list.replaceChildren();
  }

  /** @param {number} [backlog] How many of the last moves are yet to be shown. */
  draw(backlog = 0) {
    const listed = this.#history.steps.length - backlog;
    while (this.#buttons.length < listed) this.#append(this.#buttons.length);
    const current = this.#buttons[Math.min(this.shown, listed) - 1];
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "true");
    this.#scrollToCurrent();
  }

  /** On a phone the list may be one line, which scrolls sideways. */
  #scrollToCurrent() {
    const [list, current] = [this.#list, find(this.#list, "[aria-current]")];
    if (!current) return list.scrollTo(0, 0);
    list.scrollTo(
      current.offsetLeft + (current.offsetWidth - list.clientWidth) / 2,
      current.offsetTop + (current.offsetHeight - list.clientHeight) / 2,
    );
  }

  /** @param {number} index */
  #append(index) {
    const { seat, label } = this.#history.steps[index];
    const button = h("button", { onclick: () => this.go(index + 1), tabindex: -1 }, label);
    if (seat === CHANCE) {
      button.classList.add("chance");
    } else {
      // Each seat has a place in the round's lines, so a seat that had to pass leaves a gap.
      const { round, column } = this.#listing?.(this.#history.after(index).cells) ?? {
        round: seat <= this.#lastSeat ? ++this.#rounds : null,
        column: (seat % 2) + 2,
      };
      if (round) this.#list.append(h("span", round));
      this.#lastSeat = seat;
      setVars(button, { column });
      button.classList.add(`seat-${seat}`);
    }
    this.#buttons.push(button);
    this.#list.append(button);
  }

  /** @param {number} moves */
  go(moves) {
    this.#cursor = moves >= this.#history.steps.length ? null : Math.max(0, moves);
    this.#onStep();
  }
}
