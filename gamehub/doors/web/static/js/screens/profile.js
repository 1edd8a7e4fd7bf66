// An account's ratings and past games.

import { emblem } from "../board/skins.js";
import { button, h } from "../dom.js";
import { capital, date, factLine, tally } from "../format.js";
import { downloadButtons } from "../parts/download-games.js";
import { engineTag } from "../parts/engine-tag.js";
import { fullName } from "../parts/full-name.js";
import { avatar, icon } from "../parts/icons.js";
import { loading } from "../parts/loading.js";
import { challengeDialog } from "../parts/new-game.js";
import { olderRows } from "../parts/older-rows.js";
import { ratingText } from "../parts/rating.js";
import { ratingGraph } from "../parts/rating-graph.js";
import { link } from "../router.js";
import { ask } from "../socket.js";
import { gameKind, state } from "../state.js";
import { tournamentRecord } from "../tournaments/lists.js";

/**
 * @param {AbortSignal} signal
 * @param {string} [name]
 */
export function profileScreen(signal, name = "") {
  const record = Promise.all([ask("history", { name }), ask("ratings", { name })]);
  return loading(".reading", record, ([profile, past]) => {
    const own = profile.name === state.me?.name;
    const ratings = profile.standings.map((standing) => rating(standing, past));
    return [
      h(
        ".title",
        h(
          "h1.who",
          avatar(profile.name),
          profile.name,
          engineTag(profile.engine),
          fullName(profile.full_name),
        ),
        !own && button("Challenge", () => challengeDialog(profile.name), ".primary"),
      ),
      ratings.length > 0 && h(".ratings", ratings),
      tournamentRecord(profile.name),
      h(
        "section.card",
        h("h2", own ? "Games" : "Public games"),
        h("ul.rows", profile.games.length > 0 ? page(profile) : noGames(profile, own)),
      ),
      profile.games.length > 0 && profile.formats.length > 0 && downloadButtons(profile, signal),
    ];
  });
}

/**
 * @param {Wire.Standing} standing
 * @param {Wire.PastRating[]} past
 */
function rating(standing, past) {
  const { game, rating, provisional } = standing;
  const { title } = gameKind(game);
  const points = past.filter((point) => point.game === game);
  return h(
    "section.card",
    h("h2", h("a", { href: link("top", game) }, title), h("strong", ratingText(standing))),
    h("small.muted", tally(standing), provisional && " · Provisional"),
    points.length > 0 && ratingGraph(title, points, rating),
  );
}

/**
 * The ratings above count private games, which only their owner's list has.
 * @param {Wire.Profile} profile
 * @param {boolean} own
 */
function noGames({ name, standings }, own) {
  if (own) return h("li.empty", "No finished games yet.");
  if (!standings.length) return h("li.empty", "None yet.");
  return h("li.empty", `The games counted above were private, so only ${name} sees them here.`);
}

/**
 * @param {Wire.Profile} profile
 * @returns {HTMLElement[]}
 */
function page({ name, account, games, older }) {
  const more = async () => page(await ask("history", { name, before: older }));
  return [
    ...games.map((game) => row(game, account)),
    ...(older === null ? [] : [olderRows("Older games", more)]),
  ];
}

/**
 * @param {Wire.GameRow} summary
 * @param {number} account
 */
function row(summary, account) {
  const { id, game, names, accounts, dropouts, result, ended, rated, private: hidden } = summary;
  const seat = accounts.indexOf(account);
  const beaten = result.verdict === "won" && !result.winners.includes(seat);
  const decided = result.verdict === "won" || result.verdict === "drawn";
  const verdict = beaten || (decided && dropouts.includes(seat)) ? "lost" : result.verdict;
  const facts = [gameKind(game).title, date(ended), rated && "Rated", hidden && "Private"];
  return h(
    "li",
    h(
      "a.past",
      { href: link("game", id), title: result.text },
      emblem(game),
      h(".grow", h("strong", names.join(" v ")), h("p.muted", factLine(facts))),
      h(`span.tag.${verdict}`, capital(verdict)),
      icon("forward"),
    ),
  );
}
