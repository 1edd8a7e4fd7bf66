// Pyramids, discs and marks, each drawn in a box of 100 by 100.

import { svg } from "../dom.js";

/**
 * @param {string} look
 * @param {...Dom.Child} shapes
 */
export function drawing(look, ...shapes) {
  return svg(`svg.piece.${look}`, { viewBox: "0 0 100 100", "aria-hidden": "true" }, shapes);
}

/**
 * Its size and its pips both show what it is worth: 1, 2 or 3.
 * @param {number} worth
 */
export function pyramid(worth) {
  const [half, height] = [11 + 8 * worth, 24 + 18 * worth];
  const foot = 52 + height / 2 - 2;
  const [apex, left] = [`50 ${foot - height}`, `${50 - half} ${foot - half / 5}`];
  const [corner, right] = [`${50 + half * 0.45} ${foot}`, `${50 + half} ${foot - half * 0.42}`];
  /** @type {(_: unknown, index: number) => SVGElement} */
  const pip = (_, index) => {
    const x = 50 - half * 0.2 + (index - (worth - 1) / 2) * 11;
    return svg("circle.pip", { cx: x, cy: foot - 11 - (50 + half * 0.45 - x) * 0.138, r: 3.6 });
  };
  return drawing(
    "pyramid",
    svg("ellipse.shadow", { cx: 52, cy: foot - half * 0.12, rx: half + 5, ry: half * 0.27 }),
    svg("path.lit", { d: `M${apex}L${left}L${corner}z` }),
    svg("path.shaded", { d: `M${apex}L${corner}L${right}z` }),
    Array.from({ length: worth }, pip),
  );
}

/** @param {string} colour */
export function disc(colour) {
  return drawing(
    `disc.${colour}`,
    svg("circle.shadow", { cx: 50, cy: 53, r: 40 }),
    svg("circle.face", { cx: 50, cy: 50, r: 40 }),
    svg("circle.ring", { cx: 50, cy: 50, r: 29 }),
  );
}

export function cross() {
  return drawing("mark.seat-0", svg("path", { d: "M28 28l44 44M72 28L28 72" }));
}

export function nought() {
  return drawing("mark.seat-1", svg("circle", { cx: 50, cy: 50, r: 25 }));
}

/**
 * For a game that has no art of its own.
 * @param {string} letter
 */
export function counter(letter) {
  const hue = ((letter.codePointAt(0) ?? 0) * 67) % 360;
  return drawing(
    "counter",
    svg("circle", { cx: 50, cy: 50, r: 38, vars: { hue } }),
    svg("text", { x: 50, y: 52 }, letter),
  );
}
