// The pieces that a pawn can become, on its file, from the square that it has reached.

import { h } from "../dom.js";

/** @typedef {{piece: SVGElement, name?: string, choose: () => unknown}} Option */

/**
 * A click elsewhere on the board, or Escape, takes the pawn back. Returns what closes it.
 * @param {HTMLElement} square
 * @param {{column: number, row: number}} place Of that square, on the screen.
 * @param {Option[]} options
 */
export function offerPromotion(square, { column, row }, options) {
  const inwards = row === 0 ? 1 : -1;
  const buttons = options.map(({ piece, name, choose }, index) => {
    const vars = { column: column + 1, row: row + 1 + index * inwards };
    return h("button", { type: "button", onclick: choose, "aria-label": name, vars }, piece);
  });
  const close = () => {
    if (element.contains(document.activeElement)) square.focus({ preventScroll: true });
    element.remove();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key === "Escape") close();
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    event.stopPropagation();
    const down = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
    buttons[buttons.findIndex((each) => each.matches(":focus")) + down * inwards]?.focus();
  };
  /** @type {HTMLElement} */
  const element = h(
    ".promotion",
    { role: "dialog", "aria-label": "Promote to", onclick: close, onkeydown },
    buttons,
  );
  square.parentElement?.append(element);
  buttons[0].focus({ preventScroll: true });
  return close;
}
