// Reloading the page, to get code whose import has failed. The player keeps their seat, and the
// cache keeps what did come.

import { isBan } from "./refusal.js";
import { sleep } from "./timers.js";

const KEY = "gamehub.reloads";
/** The page's age before each reload in a row. After the last, it is left to the player. */
const RELOAD_AFTER_MS = [0, 15_000, 60_000];
const MIN_PROBE_DELAY_MS = 2000;
const MAX_WAIT_MS = 60_000;
const POLL_MS = 500;
const LEAVING_MS = 8000;
const FAILED = "Part of this page did not arrive.";
const RETRYING = `${FAILED} Trying again…`;
const TYPED = `${FAILED} A reload will fetch it, but erase what you have typed.`;
const BANNED = `${FAILED} You are banned from this hub.`;
const GIVEN_UP =
  "Part of this page is still missing after several tries. Check your connection, and any blocker.";

/** @type {{count?: number, name?: string, tried?: string}} */
const before = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
let { count = 0 } = before;
/** Until then, a reload would cut something short. */
let busyUntil = 0;
let reloading = false;
/** @type {string | undefined} */
let tried;

/** It keeps a name that was typed at the entrance. Any other field may hold a password. */
export function reload() {
  const name = textFields().find((field) => "kept" in field.dataset)?.value;
  sessionStorage.setItem(KEY, JSON.stringify({ count, name, tried: name && tried }));
  window.stop(); // Stalled requests would hold all of the browser's connections to the hub.
  location.reload();
}

/** @param {string | undefined} mode The way in that the player has tried, until they are in. */
export function noteTried(mode) {
  tried = mode;
}

/** What `reload` kept of the entrance. It is given only once. */
export function takeKept() {
  const kept = { name: before.name, tried: before.tried };
  [before.name, before.tried] = [undefined, undefined];
  return kept;
}

/** All the code has come, so a failure after some later load starts afresh. */
export function forgetReloads() {
  count = 0;
  removeEventListener("beforeunload", onLeave); // It can keep a page out of the back/forward cache.
  sessionStorage.removeItem(KEY);
}

/**
 * @param {AbortSignal} signal Calls it off.
 * @param {(problem: string) => void} report
 */
export async function reloadWhenSafe(signal, report) {
  if (count >= RELOAD_AFTER_MS.length) return report(GIVEN_UP);
  const isSafe = () =>
    !hasTyped() && performance.now() >= Math.max(busyUntil, RELOAD_AFTER_MS[count]);
  let probeDelay = MIN_PROBE_DELAY_MS;
  while (!signal.aborted && !reloading) {
    report(hasTyped() ? TYPED : RETRYING);
    if (!isSafe()) {
      await sleep(POLL_MS);
      continue;
    }
    const response = await probe();
    if (response && isBan(response)) return report(BANNED);
    if (!response?.ok) {
      await sleep(probeDelay);
      probeDelay = Math.min(MAX_WAIT_MS, 2 * probeDelay);
    } else if (!signal.aborted && !reloading && isSafe()) {
      reloading = true;
      count++;
      reload();
    }
  }
}

/** Without the hub, the browser's own error page would take this one's place, for good. */
function probe() {
  return fetch("./", { method: "HEAD", signal: AbortSignal.timeout(MAX_WAIT_MS) }).catch(
    () => null,
  );
}

/** Whether a reload would erase something. */
function hasTyped() {
  return textFields().some(
    ({ dataset, value, defaultValue }) => !("kept" in dataset) && value && value !== defaultValue,
  );
}

function textFields() {
  const inputs = [...document.querySelectorAll("input")];
  const typed = inputs.filter(({ type }) => type !== "radio" && type !== "checkbox");
  return [...typed, ...document.querySelectorAll("textarea")];
}

/** Firefox fails imports as the user sets off for another page, and a reload would stop them. */
function onLeave() {
  holdOff(LEAVING_MS);
}

/** @param {number} milliseconds */
function holdOff(milliseconds) {
  busyUntil = Math.max(busyUntil, performance.now() + Math.min(MAX_WAIT_MS, milliseconds));
}

if (before.name !== undefined) sessionStorage.setItem(KEY, JSON.stringify({ count }));
// A module that has just come may have others behind it, which will take about as long.
new PerformanceObserver((arrivals) => {
  for (const entry of arrivals.getEntries()) {
    const arrived = entry instanceof PerformanceResourceTiming && entry.encodedBodySize > 0;
    if (arrived && entry.name.endsWith(".js")) holdOff(entry.duration);
  }
}).observe({ type: "resource" });
addEventListener("beforeunload", onLeave);
