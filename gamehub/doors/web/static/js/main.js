// Puts the page together, and chooses the screen.
//
// It loads in three steps: the entrance, whose modules index.html lists; what a player needs for
// the lobby; and the other screens.

import { button, fill, find, h } from "./dom.js";
import { ignoreDoubleClicks } from "./double-click.js";
import { Lazy } from "./lazy.js";
import { header } from "./parts/header.js";
import { forgetReloads, reload } from "./reload.js";
import { link, route } from "./router.js";
import { entranceScreen } from "./screens/entrance.js";
import { beforeHello, start } from "./session.js";
import { currentRequest, on } from "./socket.js";
import { shownTable, state, watch } from "./state.js";

/** @typedef {(signal: AbortSignal, about?: string) => Element} Screen */
/** @typedef {{code: Lazy<Screen>, placeholder: Screen}} LazyScreen */
/** @typedef {[screen: Screen | null, about?: string | Wire.Events["arrived"]]} Choice */

const SIGNED_IN = new Lazy(async () => {
  const module = await import("./signed-in.js");
  module.install(main, aside);
  return module;
});
const TABLE = lazyScreen(async () => (await import("./screens/table.js")).tableScreen);
/** @type {Record<string, LazyScreen>} These need no name. */
const OPEN_PAGES = {
  connect: lazyScreen(async () => (await import("./screens/connect.js")).connectScreen),
  rules: lazyScreen(async () => (await import("./screens/rules.js")).rulesScreen),
  learn: lazyScreen(async () => (await import("./screens/tutorial.js")).tutorialScreen),
};
/** @type {Record<string, LazyScreen>} */
const PAGES = {
  top: lazyScreen(async () => (await import("./screens/leaders.js")).leadersScreen),
  player: lazyScreen(async () => (await import("./screens/profile.js")).profileScreen),
  game: lazyScreen(async () => (await import("./screens/replay.js")).replayScreen),
  moderation: lazyScreen(async () => (await import("./screens/moderation.js")).moderationScreen),
  tournaments: lazyScreen(async () => (await import("./screens/tournaments.js")).tournamentsScreen),
  tournament: lazyScreen(async () => (await import("./screens/tournament.js")).tournamentScreen),
  projector: lazyScreen(async () => (await import("./screens/projector.js")).projectorScreen),
};

const banner = h(".banner", { role: "alert" });
const main = h("main", { tabindex: -1 });
const aside = h("aside");
/** @type {{screen: Screen | null, about: unknown, stop: AbortController}} */
let showing = { screen: null, about: null, stop: new AbortController() };

/** @returns {Choice} The screen that is due, and what it is about. */
function choose() {
  const [page, about] = route();
  if (!state.hub || state.entering) return [null];
  if (Object.hasOwn(OPEN_PAGES, page)) return onceLoaded(OPEN_PAGES[page], about);
  if (!state.me || !SIGNED_IN.value) return [entranceScreen];
  const { followInvitation, lobbyScreen } = SIGNED_IN.value;
  if (page === "join" && state.online) followInvitation(about);
  if (Object.hasOwn(PAGES, page)) return onceLoaded(PAGES[page], about);
  if (!state.place || shownTable() === null) return [lobbyScreen];
  if (state.table || showing.about === state.place) return onceLoaded(TABLE, state.place);
  return [showing.screen === lobbyScreen ? lobbyScreen : null];
}

/**
 * @param {() => Promise<Screen>} importer
 * @returns {LazyScreen}
 */
function lazyScreen(importer) {
  const code = new Lazy(importer);
  /** @type {Screen} */
  const placeholder = (signal) => {
    code.need(signal).then(show);
    return h("p.empty", "Loading…");
  };
  return { code, placeholder };
}

/**
 * @param {LazyScreen} screen
 * @param {Choice[1]} about
 * @returns {Choice}
 */
function onceLoaded({ code, placeholder }, about) {
  return code.value ? [code.value, about] : [placeholder];
}

function show() {
  const [screen, about] = choose();
  aside.hidden = !state.me;
  if (screen === showing.screen && about === showing.about) return;
  showing.stop.abort();
  showing = { screen, about, stop: new AbortController() };
  const hadFocus = main.contains(document.activeElement);
  fill(main, screen?.(showing.stop.signal, typeof about === "string" ? about : undefined));
  scrollTo(0, 0);
  (find(main, "[data-focus]") ?? (hadFocus ? main : null))?.focus({ preventScroll: true });
}

/** All of it, so that neither a bad link nor an upgrade of the hub can matter afterwards. */
async function loadTheRest() {
  const [page] = route();
  if (Object.hasOwn(OPEN_PAGES, page)) await OPEN_PAGES[page].code.load();
  await SIGNED_IN.load();
  await (Object.hasOwn(PAGES, page) ? PAGES[page] : TABLE).code.load();
  const screens = [TABLE, ...Object.values({ ...OPEN_PAGES, ...PAGES })];
  const loaded = await Promise.all(screens.map(({ code }) => code.load()));
  if (SIGNED_IN.value && loaded.every(Boolean)) forgetReloads();
}

function drawBanner() {
  const text = `${state.banner} ${state.loadProblem}`.trim();
  fill(banner, text || null, state.loadProblem ? [" ", button("Reload", reload, ".minor")] : null);
}

document.body.replaceChildren(header(banner), h(".page", h(".content", main), aside));
ignoreDoubleClicks();
watch(["hub", "me", "entering", "online", "place", "table"], show);
watch(["banner", "loadProblem"], drawBanner);
addEventListener("hashchange", show);
on("arrived", () => {
  // A tab also arrives when another sits down, and must then stay on the page that it shows.
  if (currentRequest() === "say") location.hash = link();
});
beforeHello((signal) => SIGNED_IN.need(signal));
start();
loadTheRest();
