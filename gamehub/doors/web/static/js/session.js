// Coming in, coming back after a reload or a lost connection, and going out.

import {
  askOtherTabs,
  credentials,
  discardToken,
  followBrowser,
  forgetLogin,
  forgetVisit,
  keep,
  onChange,
  separateTab,
  tab,
} from "./credentials.js";
import { deviceTokens, keepDeviceToken } from "./devices.js";
import { notSent } from "./refusal.js";
import { goHome } from "./router.js";
import { ask, connect, disconnect, dropRequests, on, Refusal } from "./socket.js";
import { forgetPlayer, leaveTable, NO_CHALLENGES, state, update, watch } from "./state.js";
import { sleep } from "./timers.js";

const MAX_RETRY_DELAY_MS = 8000;
const OTHER_TABS_MS = 400;
const LOST = "The connection is lost. Trying again…";
/** @type {unknown[]} */
const DEAD_TOKEN = ["not_logged_in", "no_account", "tls_required"];

/** @type {{remember: boolean} | null} While the entrance's form awaits its answer. */
let newLogin = null;
/** On this connection. */
let welcomed = false;
/** Whether the hub has put this tab at a table since its last `hello`. */
let arrived = false;
/** Whether to come in when another tab does. */
let waiting = false;
let attempt = new AbortController();
let failures = 0;
/** @type {number | undefined} */
let retry;
/** @type {(signal: AbortSignal) => unknown} */
let prepare = () => {};

/** @param {typeof prepare} task No `hello` is sent until it is done. */
export function beforeHello(task) {
  prepare = task;
}

/**
 * @param {Wire.Requests["hello"]} hello
 * @param {boolean} remember
 */
export async function logIn(hello, remember) {
  newLogin = { remember };
  try {
    await greet({ ...hello, secret: hello.password ? null : credentials()?.secret });
    update({ online: true, banner: "" });
  } finally {
    newLogin = null;
    update({ entering: false });
  }
}

export function logOut() {
  const unheard = state.me?.account && !state.online;
  // The hub answers by hanging up, and the screen must not wait for that.
  ask("quit", {}).catch(() => {});
  forgetLogin();
  goHome();
  return startAfresh(unheard ? "You are logged out here, but the hub could not be told." : "");
}

/** Show the entrance, for a player who will have this tab alone. */
export function becomeSomebodyElse() {
  separateTab();
  return startAfresh();
}

export function rejoinBrowser() {
  forgetLogin();
  return startAfresh();
}

/**
 * @param {string} [reason] To show if this ends at the entrance.
 * @returns {Promise<void>}
 */
export async function start(reason = "") {
  const signal = hangUp();
  if (followBrowser()) return startAfresh(reason);
  const stored = credentials();
  try {
    if (stored) await comeBack(stored);
    else await Promise.all([connect(), askOtherTabs() && sleep(OTHER_TABS_MS)]);
    if (signal.aborted) return;
    if (stored) update({ entering: false, online: true, banner: "" });
    else if (credentials()) await start(reason);
    else showEntrance(reason);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (signal.aborted) return;
    if (error.cause === "offline") {
      tryAgain();
    } else if (error.cause === "turned_away") {
      tryAgain();
      update({ banner: error.message });
    } else if (error.cause === "banned") {
      hangUp(); // The closing of the socket has planned another attempt.
      showEntrance(error.message);
    } else if (credentials()?.session !== stored?.session) {
      await start(reason);
    } else {
      if (DEAD_TOKEN.includes(error.cause)) discardToken();
      showEntrance(reason || error.message);
    }
  }
}

/** @param {string} [reason] */
function startAfresh(reason) {
  hangUp();
  dropRequests();
  forgetPlayer();
  return start(reason);
}

/** Give up the connection, and any attempt at one. Returns the signal for the next attempt. */
function hangUp() {
  attempt.abort();
  attempt = new AbortController();
  clearTimeout(retry);
  [retry, welcomed, waiting] = [undefined, false, false];
  disconnect();
  update({ online: false });
  return attempt.signal;
}

/** @param {Wire.Requests["hello"]} hello */
async function greet(hello) {
  const { signal } = attempt;
  await Promise.all([connect(), prepare(signal)]);
  if (!signal.aborted) await connect(); // The first link may not have lasted.
  if (signal.aborted) throw notSent();
  arrived = false;
  await ask("hello", { ...hello, devices: state.hub?.needs_tls ? [] : deviceTokens() });
  failures = 0;
  if (!arrived) leaveTable();
}

/**
 * A hub that has restarted, or has waited too long, no longer knows where this tab was.
 * @param {Wire.Requests["hello"]} stored
 */
async function comeBack(stored) {
  const { visit, heard = 0, room: name, table } = tab;
  await greet({ ...stored, ...(visit && { visit, heard }) });
  const room = state.hub?.rooms.findIndex((each) => each.name === name) ?? -1;
  const seated = state.games.some((game) => game.table.number === table);
  await Promise.allSettled([
    room >= 0 && room !== state.room && ask("enter", { room }).then(() => update({ room })),
    table && seated && !state.place && ask("go", { table }),
  ]);
}

/** @param {string} banner */
function showEntrance(banner) {
  forgetVisit();
  dropRequests();
  if (state.me) forgetPlayer();
  waiting = true;
  update({ entering: false, banner });
}

function tryAgain() {
  // The spread keeps a crowd from returning to a restarted hub all at once.
  const wait = Math.min(MAX_RETRY_DELAY_MS, 400 * 1.6 ** failures++) * (0.5 + Math.random());
  retry ??= setTimeout(start, wait);
  if (!state.banner) update({ banner: LOST });
}

on("welcome", (welcome) => {
  keep(welcome, newLogin ?? (welcome.switched ? { remember: false } : null));
  if (welcome.device) keepDeviceToken(welcome.device);
  // The hub lists a player's games, challenges and entries only if there are any.
  if (!welcomed) update({ games: [], challenges: NO_CHALLENGES, entries: [] });
  if (newLogin) update({ entering: true });
  [welcomed, newLogin, waiting] = [true, null, false];
});
on("arrived", () => {
  arrived = true;
});
on("chat", ({ id }) => {
  tab.heard = id;
});
watch(["room", "place"], () => {
  if (!state.me) return;
  tab.room = state.hub?.rooms[state.room].name;
  tab.table = state.place?.table;
});
on("bye", ({ text, cause, come_back }) => {
  if (come_back) return update({ banner: `${text} Trying again…` });
  if (!state.me) return;
  // Another of our tabs may have changed the password, and have the new token.
  if (cause === "logged_out" && state.me.account) return start(text);
  if (cause === "logged_out") forgetLogin();
  hangUp();
  showEntrance(text);
  // With more tabs than the hub allows, each that came back would push out another.
  waiting = cause !== "replaced";
});
on("closed", () => {
  welcomed = false;
  update({ online: false });
  if (state.me) tryAgain();
});
onChange(() => {
  if (followBrowser()) {
    if (state.me && !tab.id) goHome();
    startAfresh();
  } else if (waiting && credentials()) start();
});
addEventListener("online", () => retry && start());
document.addEventListener("visibilitychange", () => retry && start());
// A page in the back/forward cache hears nothing, not even of a logout.
addEventListener("pagehide", hangUp);
addEventListener("pageshow", ({ persisted }) => persisted && start());
