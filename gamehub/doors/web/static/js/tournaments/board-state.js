// How a board stands before it has a result, and whom it is waiting for.

import { h, setText } from "../dom.js";
import { wholeSeconds } from "../format.js";
import { every } from "../timers.js";

/** @import { Feed } from "./feed.js" */

const TICK_MS = 500;

/** @param {Wire.BoardRow} board */
export function stateOf({ offline, started, paused }) {
  if (offline) return "real board";
  if (paused) return "paused";
  return started ? "playing" : "waiting";
}

/**
 * `tickForfeits` fills in the time.
 * @param {Wire.Awaited} awaited
 * @param {string} who
 */
export function awaitedNote({ at }, who) {
  const timer = at !== null && [", forfeits in ", h("span", { "data-forfeit": at })];
  return h("small.awaited", who, timer);
}

/**
 * Keeps the notes within an element counting down. Call the result after drawing any.
 * @param {Element} element
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function tickForfeits(element, feed, signal) {
  const tick = () => {
    if (!feed.ready) return;
    for (const face of element.querySelectorAll("[data-forfeit]")) {
      const due = feed.localTime(Number(face.getAttribute("data-forfeit")));
      setText(face, wholeSeconds((due - performance.now()) / 1000));
    }
  };
  every(TICK_MS, tick, signal);
  return tick;
}
