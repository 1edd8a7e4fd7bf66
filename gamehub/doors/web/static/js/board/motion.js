// Showing how one position became the next.

/** @import { Skin } from "./skins.js" */

const TIMING = { duration: 200, easing: "ease-out" };
const RECENT_DROP_MS = 1500;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {HTMLElement[]} elements
 * @param {string[]} before
 * @param {{cells: string[], step: Wire.Step | null}} after
 * @param {Skin} skin
 */
export function animate(elements, before, { cells, step }, skin) {
  if (!step) return;
  const changed = cells.filter((piece, cell) => piece !== before[cell]).length;
  const followsOn = step.changes.every(([cell]) => before[cell] !== cells[cell]);
  if (reducedMotion.matches || !followsOn || changed !== step.changes.length) return;
  const [from, to] = [elements[step.path[0]], elements[step.path[step.path.length - 1]]];
  for (const [cell] of step.changes) {
    const element = elements[cell];
    const piece = element.firstElementChild;
    if (!piece || performance.now() - Number(element.dataset.droppedAt) < RECENT_DROP_MS) continue;
    if (element === to && from !== to) {
      const [dx, dy] = [from.offsetLeft - to.offsetLeft, from.offsetTop - to.offsetTop];
      piece.animate({ translate: [`${dx}px ${dy}px`, "0 0"], zIndex: [3, 3] }, TIMING);
    } else if (skin.drops) {
      const fall = { duration: 280, easing: "ease-in" };
      piece.animate({ translate: [`0 ${-element.offsetTop}px`, "0 0"] }, fall);
    } else {
      piece.animate({ scale: [before[cell] ? "0 1" : "0.4", "1"] }, TIMING);
    }
  }
}
