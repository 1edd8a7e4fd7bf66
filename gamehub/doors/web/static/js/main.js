// Puts the page together, and chooses the screen.
//
// It loads in three steps: the entrance, whose modules index.html lists; what a player needs for
// the lobby; and the other screens.

import { fill, find, h } from "./dom.js";
import { ignoreDoubleClicks } from "./double-click.js";
import { Lazy } from "./lazy.js";
import { header } from "./parts/header.js";
import { link, route } from "./router.js";
import { entranceScreen } from "./screens/entrance.js";
import { beforeHello, start } from "./session.js";
import { currentRequest, on } from "./socket.js";
import { shownTable, state, watch } from "./state.js";

/** @typedef {(signal: AbortSignal, about?: string) => Element} Screen */
/** @typedef {[screen: Screen | null, about?: string | Wire.Events["arrived"]]} Choice */

const SIGNED_IN = new Lazy(async () => {
  const module = await import("./signed-in.js");
  module.install(main, aside);
  return module;
});
const TABLE = new Lazy(async () => (await import("./screens/table.js")).tableScreen);
/** @type {Record<string, Lazy<Screen>>} These need no name. */
const OPEN_PAGES = {
  connect: new Lazy(async () => (await import("./screens/connect.js")).connectScreen),
  rules: new Lazy(async () => (await import("./screens/rules.js")).rulesScreen),
  learn: new Lazy(async () => (await import("./screens/tutorial.js")).tutorialScreen),
};
/** @type {Record<string, Lazy<Screen>>} */
const PAGES = {
  top: new Lazy(async () => (await import("./screens/leaders.js")).leadersScreen),
  player: new Lazy(async () => (await import("./screens/profile.js")).profileScreen),
  game: new Lazy(async () => (await import("./screens/replay.js")).replayScreen),
  moderation: new Lazy(async () => (await import("./screens/moderation.js")).moderationScreen),
  tournaments: new Lazy(async () => (await import("./screens/tournaments.js")).tournamentsScreen),
  tournament: new Lazy(async () => (await import("./screens/tournament.js")).tournamentScreen),
  projector: new Lazy(async () => (await import("./screens/projector.js")).projectorScreen),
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
  if (page === "join") followInvitation(about);
  if (Object.hasOwn(PAGES, page)) return onceLoaded(PAGES[page], about);
  if (!state.place || shownTable() === null) return [lobbyScreen];
  if (state.table || showing.about === state.place) return onceLoaded(TABLE, state.place);
  return [showing.screen === lobbyScreen ? lobbyScreen : null];
}

/**
 * @param {Lazy<Screen>} screen
 * @param {Choice[1]} about
 * @returns {Choice}
 */
function onceLoaded(screen, about) {
  if (screen.value) return [screen.value, about];
  screen.need().then(show);
  return [loadingScreen];
}

function loadingScreen() {
  return h("p.empty", "Loading…");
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
  if (Object.hasOwn(OPEN_PAGES, page)) await OPEN_PAGES[page].load();
  await SIGNED_IN.load();
  await (Object.hasOwn(PAGES, page) ? PAGES[page] : TABLE).load();
  for (const screen of [TABLE, ...Object.values({ ...OPEN_PAGES, ...PAGES })]) screen.load();
}

document.body.append(header(banner), h(".page", h(".content", main), aside));
ignoreDoubleClicks();
watch(["hub", "me", "entering", "place", "table"], show);
watch(["banner"], () => fill(banner, state.banner || null));
addEventListener("hashchange", show);
on("arrived", () => {
  // A tab also arrives when another sits down, and must then stay on the page that it shows.
  if (currentRequest() === "say") location.hash = link();
});
beforeHello(() => SIGNED_IN.need());
start();
loadTheRest();
