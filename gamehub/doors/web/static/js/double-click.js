// The second half of a double click or a double tap does nothing, anywhere in the page. The first
// half has often put something else under the pointer: a dialog, another button, another turn.

import { closest } from "./dom.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 16;
/** Controls that are meant to be pressed again and again. */
const REPEATABLE = "[data-repeatable], input:not([type=radio], [type=checkbox]), textarea";
/** A fast player moves a piece and takes it up again for a premove. That alone makes no move. */
const PIECE_TO_PICK_UP = ".cell.movable:not(.picked, .target)";
const PRESSABLE = "button, a, select, summary";

export function ignoreDoubleClicks() {
  /** @type {MouseEvent | null} */
  let lastTap = null;
  let byTouch = false;
  let repeated = false;
  const first = { capture: true };

  /** @param {PointerEvent} event */
  const onPointerDown = ({ pointerType }) => {
    byTouch = pointerType !== "mouse";
  };
  /** @param {MouseEvent} event */
  const onMouseDown = (event) => {
    // The system counts a mouse's clicks, by the user's own setting. Not all count a finger's.
    const second = byTouch ? lastTap !== null && follows(lastTap, event) : event.detail > 1;
    repeated = second && !closest(event.target, `${REPEATABLE}, ${PIECE_TO_PICK_UP}`);
    lastTap = byTouch && !repeated ? event : null;
    if (!repeated) return;
    event.stopImmediatePropagation();
    // Elsewhere it still selects a word.
    if (event.target instanceof Element && takesPresses(event.target)) event.preventDefault();
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    if (repeated && event.detail > 0) swallow(event);
    repeated = false;
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const held = event.repeat && event.key === "Enter";
    if (held && !closest(event.target, "[data-repeatable]")) swallow(event);
  };
  addEventListener("pointerdown", onPointerDown, first);
  addEventListener("mousedown", onMouseDown, first);
  addEventListener("click", onClick, first);
  addEventListener("keydown", onKeyDown, first);
}

/** @param {Element} target A dialog is itself the target only on its backdrop. */
function takesPresses(target) {
  return target.matches("dialog") || target.closest(PRESSABLE) !== null;
}

/**
 * @param {MouseEvent} earlier
 * @param {MouseEvent} later
 */
function follows(earlier, later) {
  const distance = Math.hypot(later.clientX - earlier.clientX, later.clientY - earlier.clientY);
  return later.timeStamp - earlier.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
