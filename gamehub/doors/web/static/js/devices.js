// Device tokens: with one, a stranger's wrong passwords cannot lock this browser out of an account.
// They open nothing and name nobody, so they outlast a logout.

const KEY = "gamehub.devices";
const MAX_TOKENS = 16;

/** @returns {string[]} */
export function deviceTokens() {
  return JSON.parse(localStorage.getItem(KEY) ?? "[]");
}

/** @param {string} token */
export function keepDeviceToken(token) {
  const latestFirst = new Set([token, ...deviceTokens()]);
  localStorage.setItem(KEY, JSON.stringify([...latestFirst].slice(0, MAX_TOKENS)));
}
