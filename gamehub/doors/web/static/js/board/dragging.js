// Dragging a piece is pointing at its cell, and then at the cell where it is let go.

import { closest } from "../dom.js";

const DRAG_THRESHOLD_PIXELS = 6;

/**
 * @param {HTMLElement} grid
 * @param {(cell: number) => void} pickUp Whatever else was in hand.
 * @param {(cell: number) => void} drop On any other cell, allowed or not.
 */
export function allowDragging(grid, pickUp, drop) {
  grid.addEventListener("pointerdown", (down) => {
    const origin = closest(down.target, down.pointerType === "touch" ? ".movable" : ".occupied");
    const piece = origin?.firstElementChild;
    if (!origin || !(piece instanceof SVGElement) || down.button !== 0) return;
    const listeners = new AbortController();
    let dragging = false;

    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      if (!dragging && Math.hypot(dx, dy) < DRAG_THRESHOLD_PIXELS) return;
      if (!dragging && !origin.matches(".picked")) pickUp(Number(origin.dataset.cell));
      // Trying to pick it up has said why it cannot move.
      if (!dragging && !origin.matches(".movable")) return listeners.abort();
      dragging = true;
      piece.classList.add("held");
      piece.style.translate = `${dx}px ${dy}px`;
    };
    /** @param {PointerEvent} event */
    const release = ({ type, clientX, clientY }) => {
      listeners.abort();
      piece.classList.remove("held");
      piece.style.translate = "";
      const target = closest(document.elementFromPoint(clientX, clientY), "button.cell");
      if (!dragging || type !== "pointerup" || !origin.matches(".picked")) return;
      if (!target || target === origin || !grid.contains(target)) return;
      if (target.matches(".target")) target.dataset.droppedAt = String(performance.now());
      drop(Number(target.dataset.cell));
    };
    addEventListener("pointermove", follow, { signal: listeners.signal });
    addEventListener("pointerup", release, { signal: listeners.signal });
    addEventListener("pointercancel", release, { signal: listeners.signal });
  });
}
