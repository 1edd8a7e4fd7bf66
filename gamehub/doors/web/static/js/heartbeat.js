// A link is found to have stalled only when an answer is late, so a quiet page asks for one.

import { ask } from "./socket.js";
import { isPlayingLive, state, watch } from "./state.js";

/** With the watchdog's timeout, this comes to under five seconds. */
const PLAYING_MS = 1200;
const IDLE_MS = 15_000;

/** @type {number | undefined} */
let timer;
/** @type {number | null} */
let interval = null;
let pinging = false;

export function startHeartbeat() {
  watch(["online", "table"], () => dueInterval() !== interval && schedule());
  // A phone that wakes up, or changes networks, has often lost its link without knowing.
  document.addEventListener("visibilitychange", () => (document.hidden ? schedule() : ping()));
  addEventListener("online", ping);
  addEventListener("offline", ping);
}

function dueInterval() {
  if (!state.online || (document.hidden && !state.table)) return null;
  return isPlayingLive() ? PLAYING_MS : IDLE_MS;
}

function schedule() {
  clearTimeout(timer);
  interval = dueInterval();
  if (interval !== null) timer = setTimeout(ping, interval);
}

async function ping() {
  if (pinging || !state.online) return;
  pinging = true;
  await ask("ping", {}).catch(() => {});
  pinging = false;
  schedule();
}
