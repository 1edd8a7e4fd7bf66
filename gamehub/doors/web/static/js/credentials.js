// What the browser stores about its player, and how its tabs share it. No password is ever stored.
//
// Local storage says which login is the browser's. Whatever a tab has kept for any other login is
// void, so a tab that slept through a logout needs no word from the hub to know of it.

/**
 * @typedef {object} Login
 * @property {string} [id] No secret: it only tells one login from the next.
 * @property {string} [name]
 * @property {string | null} [session]
 * @property {string | null} [secret]
 * @property {string | null} [token] An earlier version of the page kept a guest's secret here.
 */

/**
 * @typedef {object} Visit What a tab needs in order to carry on after a reload.
 * @property {boolean} [separate] Its player is not the browser's.
 * @property {number} [saved]
 * @property {string} [visit]
 * @property {string} [room]
 * @property {number} [table]
 * @property {number} [heard]
 * @property {(Wire.Tagged<Pick<Wire.Events, "chat" | "info">> & {earlier?: boolean})[]} [lines]
 * @property {Wire.Level} [level] Of the last bot chosen.
 * @property {string} [partner] To whom the chat box is writing in private.
 */

const KEY = "gamehub.proofs";
const LAST_NAME = "gamehub.name";
// A browser that restores its tabs restores their storage too, perhaps for the next person.
const MAX_CLOSED_MS = 5 * 60_000;

const otherTabs = new BroadcastChannel(KEY);
const changes = new EventTarget();

/** @type {Login & Visit} Saved whenever the page is hidden. */
export let tab = read(sessionStorage);

export function lastName() {
  return tab.separate ? "" : (localStorage.getItem(LAST_NAME) ?? "");
}

/** What proves who this tab is, if anything does. */
export function credentials() {
  const shared = read(localStorage);
  const { name, session, secret, token } = tab.separate || !shared.name ? tab : shared;
  return name ? { name, session, secret, token } : null;
}

/** Take up the browser's login. Returns whether this tab had another. */
export function followBrowser() {
  const { id } = read(localStorage);
  if (tab.separate || tab.id === id) return false;
  replaceTab({ id });
  return true;
}

/** Returns whether there may be a token to ask for. */
export function askOtherTabs() {
  if (tab.separate || !tab.id) return false;
  otherTabs.postMessage({ id: tab.id });
  return true;
}

/** @param {() => unknown} listener Called when another tab has changed the login, or shared it. */
export function onChange(listener) {
  changes.addEventListener("change", listener);
}

/**
 * @param {Wire.Events["welcome"]} welcome
 * @param {{remember: boolean} | null} newLogin Null if this is who the tab was already.
 */
export function keep({ name, visit, session, secret }, newLogin) {
  const shared = read(localStorage);
  if (!(newLogin || tab.separate || tab.id === shared.id)) return;
  const id = newLogin ? newId() : tab.id;
  const login = { id, name, session, secret };
  const lasting = !tab.separate && (!session || (newLogin?.remember ?? Boolean(shared.session)));
  replaceTab({ ...withoutLogin(tab), ...(lasting ? { id } : login), visit });
  if (tab.separate) return;
  write(localStorage, lasting ? login : { id });
  localStorage.setItem(LAST_NAME, name);
  shareToken();
}

/** For a token that the hub has refused. Another tab may yet have a newer one. */
export function discardToken() {
  if (!tab.separate && read(localStorage).session) write(localStorage, { id: tab.id });
}

/** A guest's secret stays with the browser, so that under a new name they are the same guest. */
export function forgetVisit() {
  replaceTab(tab.separate ? { separate: true } : { id: tab.id });
}

export function forgetLogin() {
  if (!tab.separate && tab.id === read(localStorage).id) {
    localStorage.removeItem(KEY);
    localStorage.removeItem(LAST_NAME);
  }
  replaceTab({});
}

export function separateTab() {
  replaceTab({ separate: true });
}

function shareToken() {
  const { id, name, session, separate } = tab;
  if (session && !separate) otherTabs.postMessage({ id, name, session });
}

/** @param {Login & Visit} record */
function withoutLogin({ name, session, secret, token, ...rest }) {
  return rest;
}

/** `crypto.randomUUID` is missing on plain HTTP. */
function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** @param {Login & Visit} record */
function replaceTab(record) {
  tab = record;
  saveTab();
}

function saveTab() {
  if (tab.id || tab.separate) write(sessionStorage, { ...tab, saved: Date.now() });
  else sessionStorage.removeItem(KEY);
}

/**
 * @param {Storage} storage
 * @returns {Login & Visit}
 */
function read(storage) {
  return JSON.parse(storage.getItem(KEY) ?? "{}");
}

/**
 * @param {Storage} storage
 * @param {Login & Visit} record
 */
function write(storage, record) {
  storage.setItem(KEY, JSON.stringify(record));
}

/** An earlier version of the page stored no ids, and each of its tabs was a player of its own. */
function upgrade() {
  const shared = read(localStorage);
  const id = shared.id ?? newId();
  if (!shared.id && (shared.name || (tab.name && !tab.id))) write(localStorage, { ...shared, id });
  if (tab.name && !tab.id) {
    const separate = Boolean(shared.id ?? shared.name) && shared.name !== tab.name;
    replaceTab({ ...tab, id, separate });
  }
}

upgrade();
if (tab.session && Date.now() - (tab.saved ?? Infinity) > MAX_CLOSED_MS) replaceTab({});
followBrowser();

otherTabs.onmessage = (/** @type {MessageEvent<Login>} */ { data }) => {
  if (tab.separate || data.id !== tab.id) return;
  if (!data.session) return shareToken();
  replaceTab({ ...tab, ...data });
  changes.dispatchEvent(new Event("change"));
};
addEventListener("storage", ({ key }) => {
  if (!tab.separate && (key === KEY || key === null)) changes.dispatchEvent(new Event("change"));
});
addEventListener("pagehide", saveTab);
document.addEventListener("visibilitychange", saveTab);
