// Showing how one position became the next.

/** @import { Skin } from "./skins.js" */

const TIMING = { duration: 200, easing: "ease-out" };
const RECENT_DROP_MS = 1500;
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {HTMLElement[]} elements
 * @param {string[]} before
 * @param {{cells: string[], step: Wire.Step | null}} after
 * @param {Skin} skin
 */
export function animate(elements, before, { cells, step }, skin) {
  if (!step || reducedMotion.matches) return;
  // Part of one's own move is on show before the hub's step comes.
  const changed = [...cells.keys()].filter((cell) => cells[cell] !== before[cell]);
  if (!changed.every((cell) => step.changes.some(([each]) => each === cell))) return;
  const vacated = changed.filter((cell) => !cells[cell]);
  for (const cell of changed) {
    const element = elements[cell];
    const piece = element.firstElementChild;
    if (!piece || performance.now() - Number(element.dataset.droppedAt) < RECENT_DROP_MS) continue;
    const origin = vacated.find((other) =>
      cell === step.path.at(-1) ? other === step.path[0] : before[other] === cells[cell],
    );
    if (origin !== undefined) {
      const from = elements[origin];
      const [dx, dy] = [from.offsetLeft - element.offsetLeft, from.offsetTop - element.offsetTop];
      piece.animate({ translate: [`${dx}px ${dy}px`, "0 0"], zIndex: [3, 3] }, TIMING);
    } else if (skin.drops) {
      const fall = { duration: 280, easing: "ease-in" };
      piece.animate({ translate: [`0 ${-element.offsetTop}px`, "0 0"] }, fall);
    } else {
      piece.animate({ scale: [before[cell] ? "0 1" : "0.4", "1"] }, TIMING);
    }
  }
}
