// What the clocks read now.

import { count } from "../format.js";

/** @import { Clocks } from "../state.js" */

/**
 * @param {Clocks} clocks
 * @param {number} seat
 */
export function secondsLeft({ left, running, at }, seat) {
  const spent = seat === running ? (performance.now() - at) / 1000 : 0;
  return Math.max(0, left[seat] - spent);
}

/** @param {number} deadline By `performance.now()`. */
export function countdownFace(deadline) {
  return `${Math.max(0, Math.ceil((deadline - performance.now()) / 1000))} s`;
}

/**
 * The seconds below which a player is warned: an eighth of the clock, from 10 to 60.
 * @param {Wire.TimeControl | null} control
 */
export function lowTime(control) {
  return control ? Math.min(60, Math.max(10, control.seconds / 8)) : 0;
}

/**
 * Its two largest units, since a screen reader takes "4:05" for a time of day.
 * @param {number} seconds
 */
export function spokenTime(seconds) {
  /** @type {[amount: number, unit: string][]} */
  const units = [
    [Math.floor(seconds / 86_400), "day"],
    [Math.floor(seconds / 3600) % 24, "hour"],
    [Math.floor(seconds / 60) % 60, "minute"],
    [Math.floor(seconds) % 60, "second"],
  ];
  const used = units.filter(([amount]) => amount > 0).slice(0, 2);
  return used.map((unit) => count(...unit)).join(" ") || "no time";
}
