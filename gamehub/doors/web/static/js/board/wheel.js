// The wheel, over a board, steps through the moves.

import { closest } from "../dom.js";

const STEP_PIXELS = 50;
/** In a narrower window the chat is below the board, and the wheel is needed to reach it. */
const WIDE = matchMedia("(min-width: 1081px)");

/**
 * @param {HTMLElement} board
 * @param {(moves: number) => void} step
 */
export function stepByWheel(board, step) {
  // A touchpad sends many small turns.
  let turned = 0;
  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    if (event.ctrlKey || !WIDE.matches || closest(event.target, ".lookup")) return;
    event.preventDefault();
    turned += event.deltaY;
    if (Math.abs(turned) < STEP_PIXELS) return;
    step(Math.sign(turned));
    turned = 0;
  };
  board.addEventListener("wheel", onWheel, { passive: false });
}
