// Puts the page together, and chooses the screen.

import { fill, find, h } from "./dom.js";
import { ignoreDoubleClicks } from "./double-click.js";
import { startHeartbeat } from "./heartbeat.js";
import { alertToPlay } from "./parts/alerts.js";
import { announcer } from "./parts/announcer.js";
import { chat } from "./parts/chat.js";
import { header } from "./parts/header.js";
import { followInvitation } from "./parts/invitations.js";
import { showTurnInTitle } from "./parts/live-turn.js";
import { notices } from "./parts/notices.js";
import { notifyOfTurns } from "./parts/notifications.js";
import { link, route } from "./router.js";
import { connectScreen } from "./screens/connect.js";
import { entranceScreen } from "./screens/entrance.js";
import { leadersScreen } from "./screens/leaders.js";
import { lobbyScreen } from "./screens/lobby.js";
import { moderationScreen } from "./screens/moderation.js";
import { profileScreen } from "./screens/profile.js";
import { projectorScreen } from "./screens/projector.js";
import { replayScreen } from "./screens/replay.js";
import { rulesScreen } from "./screens/rules.js";
import { tableScreen } from "./screens/table.js";
import { tournamentScreen } from "./screens/tournament.js";
import { tournamentsScreen } from "./screens/tournaments.js";
import { tutorialScreen } from "./screens/tutorial.js";
import { start } from "./session.js";
import { currentRequest, on } from "./socket.js";
import { shownTable, state, watch } from "./state.js";
import { followPairings } from "./tournaments/at-table.js";

/** @typedef {(signal: AbortSignal, about?: string) => Element} Screen */

/** @type {Record<string, Screen>} These need no name. */
const OPEN_PAGES = { connect: connectScreen, rules: rulesScreen, learn: tutorialScreen };
/** @type {Record<string, Screen>} */
const PAGES = {
  top: leadersScreen,
  player: profileScreen,
  game: replayScreen,
  moderation: moderationScreen,
  tournaments: tournamentsScreen,
  tournament: tournamentScreen,
  projector: projectorScreen,
};

const banner = h(".banner", { role: "alert" });
const main = h("main", { tabindex: -1 });
const aside = h("aside", chat());
/** @type {{screen: Screen | null, about: unknown, stop: AbortController}} */
let showing = { screen: null, about: null, stop: new AbortController() };

/**
 * The screen that is due, and what it is about.
 * @returns {[Screen | null, (string | Wire.Events["arrived"])?]}
 */
function choose() {
  const [page, about] = route();
  if (!state.hub || state.entering) return [null];
  if (Object.hasOwn(OPEN_PAGES, page)) return [OPEN_PAGES[page], about];
  if (!state.me) return [entranceScreen];
  if (page === "join") followInvitation(about);
  if (Object.hasOwn(PAGES, page)) return [PAGES[page], about];
  if (!state.place || shownTable() === null) return [lobbyScreen];
  if (state.table || showing.about === state.place) return [tableScreen, state.place];
  return [showing.screen === lobbyScreen ? lobbyScreen : null];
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

const layout = h(".page", h(".content", notices(), main), aside);
document.body.append(header(banner), layout);
layout.append(announcer);
ignoreDoubleClicks();
alertToPlay();
notifyOfTurns();
followPairings();
watch(["hub", "me", "entering", "place", "table"], show);
watch(["banner"], () => fill(banner, state.banner || null));
showTurnInTitle();
addEventListener("hashchange", show);
on("arrived", () => {
  // A tab also arrives when another sits down, and must then stay on the page that it shows.
  if (currentRequest() === "say") location.hash = link();
});
startHeartbeat();
start();
