// Above the screen: challenges, a game that goes on out of sight, and games that have ended so.

import { emblem } from "../board/skins.js";
import { button, h, refresh } from "../dom.js";
import { link, route } from "../router.js";
import { command } from "../socket.js";
import {
  gameKind,
  isPlaying,
  isSeek,
  liveGame,
  shownTable,
  state,
  update,
  watch,
} from "../state.js";
import { tournamentNotices } from "../tournaments/notices.js";
import { challengeList, challengesToShow } from "./challenges.js";
import { dropoutNotice } from "./dropout.js";
import { iconButton } from "./icons.js";
import { isLiveTurn, liveClock } from "./live-turn.js";
import { go } from "./my-games.js";
import { ownRematchOffers, rematchOffer } from "./rematch.js";

const MAX_RESULTS = 3;

export function notices() {
  const games = h("div");
  const draw = () =>
    refresh(games, inPlay(), seeking(), state.ended.slice(0, MAX_RESULTS).map(ended));
  watch(["games", "ended", "place", "table", "choices"], draw);
  addEventListener("hashchange", draw);
  const parts = [challengeList(challenges), games, dropoutNotice(), tournamentNotices()];
  return h(".notices", { "aria-live": "polite" }, parts);
}

/** A rematch is answered at its table. */
function challenges() {
  const atTable = !route()[0] && rematchOffer();
  const playing = state.table?.table.state === "playing";
  const received = challengesToShow().filter((each) => each !== atTable);
  const offered = route()[0] ? [] : ownRematchOffers();
  const sent = state.challenges.sent.filter((each) => !offered.includes(each));
  return playing ? received : [...received, ...sent];
}

/** For one who watches a game meanwhile. */
function seeking() {
  const table = state.games.map((game) => game.table).find(isSeek);
  if (!table || shownTable() === null || isPlaying()) return null;
  return h(
    ".notice",
    emblem(table.game),
    h("p.grow", h("strong", `Waiting for an opponent at ${gameKind(table.game).title}…`)),
    button("Cancel", () => command(`leave ${table.number}`), "", { "data-table": table.number }),
  );
}

function inPlay() {
  const game = liveGame();
  if (!game) return null;
  const { number, game: key } = game.table;
  const here = state.place?.table === number;
  // The lobby lists it, and its own table shows it.
  if (!route()[0] && (here || shownTable() === null)) return null;
  const turn = isLiveTurn() && [" It is your move. ", liveClock()];
  return h(
    ".notice.live",
    emblem(key),
    h("p.grow", h("strong", `Your game of ${gameKind(key).title} is in play.`), turn),
    button("Back to the game", () => go(number), ".primary", { "data-table": number }),
  );
}

/** @param {Wire.GameRow} game */
function ended({ id, game, names, result }) {
  const dismiss = () => update({ ended: state.ended.filter((each) => each.id !== id) });
  const title = `${gameKind(game).title}: ${names.join(" v ")}`;
  return h(
    ".notice",
    emblem(game),
    h(".grow", h("strong", title), h("p.muted", result.text)),
    result.verdict !== "void" &&
      h("a.button", { href: link("game", id), onclick: dismiss }, "Replay"),
    iconButton("close", "Dismiss", dismiss),
  );
}
