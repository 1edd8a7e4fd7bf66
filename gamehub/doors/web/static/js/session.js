// Coming in, and coming back after a reload or a lost connection. No password is ever stored.

import { ask, connect, on, Refusal } from "./socket.js";
import { leaveTable, state, update } from "./state.js";

/** @typedef {Omit<Wire.Requests["hello"], "password" | "register">} Credentials */

const CREDENTIALS = "gamehub.proofs";
const LAST_NAME = "gamehub.name";
const MAX_RETRY_DELAY_MS = 8000;

// Each tab is its own player. An account may also be remembered for the tabs that follow.
let credentials = stored(sessionStorage) ?? stored(localStorage);
let remember = false;
let placeBefore = state.place;
let failures = 0;
/** @type {number | undefined} */
let retry;

export function lastName() {
  return localStorage.getItem(LAST_NAME) ?? "";
}

/** @param {boolean} wanted */
export function rememberAccount(wanted) {
  remember = wanted;
}

/** @param {Wire.Requests["hello"]} hello */
export async function enter(hello) {
  await connect();
  placeBefore = state.place;
  await ask("hello", hello);
  failures = 0;
  if (state.place === placeBefore) {
    leaveTable();
    keep({ token: null });
  }
  update({ banner: "" });
}

export async function logOut() {
  localStorage.removeItem(CREDENTIALS);
  await ask("quit", {}).catch(() => forget(""));
}

export async function start() {
  clearTimeout(retry);
  retry = undefined;
  try {
    await (credentials ? enter(credentials) : connect());
    update({ entering: false, banner: "" });
  } catch (error) {
    if (error instanceof Refusal && error.cause === "offline") {
      tryAgain();
      await explain();
    } else {
      if (rememberedName() === credentials?.name) localStorage.removeItem(CREDENTIALS);
      forget(error instanceof Error ? error.message : String(error));
    }
  }
}

function tryAgain() {
  // The spread keeps a crowd from returning to a restarted hub all at once.
  const wait = Math.min(MAX_RETRY_DELAY_MS, 400 * 1.6 ** failures++) * (0.5 + Math.random());
  retry ??= setTimeout(start, wait);
  if (!state.banner) update({ banner: "The connection is lost. Trying again…" });
}

/** A browser hides why a WebSocket was refused, but a plain request is told the same. */
async function explain() {
  const response = await fetch("icon.svg").catch(() => null);
  if (response?.headers.get("Content-Type")?.startsWith("text/plain")) {
    update({ banner: await response.text() });
  }
}

/**
 * @param {Storage} storage
 * @returns {Credentials | null}
 */
function stored(storage) {
  return JSON.parse(storage.getItem(CREDENTIALS) ?? "null");
}

function rememberedName() {
  return stored(localStorage)?.name;
}

/** @param {Credentials} changes */
function keep(changes) {
  credentials = { ...credentials, ...changes };
  sessionStorage.setItem(CREDENTIALS, JSON.stringify(credentials));
}

/** @param {string} banner */
function forget(banner) {
  credentials = null;
  sessionStorage.removeItem(CREDENTIALS);
  leaveTable();
  update({ me: null, entering: false, banner });
}

on("welcome", ({ name, visit, session }) => {
  keep({ name, visit, session });
  localStorage.setItem(LAST_NAME, name);
  if (session && (remember || rememberedName() === name)) {
    localStorage.setItem(CREDENTIALS, JSON.stringify({ name, session }));
  }
});
on("token", ({ token }) => keep({ token }));
on("left", () => keep({ token: null }));
on("table", ({ result }) => result && keep({ token: null }));
on("bye", ({ text, come_back }) => {
  if (come_back) update({ banner: `${text} Trying again…` });
  else if (state.me) forget(text);
});
on("closed", () => credentials && tryAgain());
addEventListener("online", () => retry && start());
document.addEventListener("visibilitychange", () => retry && start());
