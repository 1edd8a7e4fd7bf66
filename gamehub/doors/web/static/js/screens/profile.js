// An account's ratings and past games.

import { emblem } from "../board/skins.js";
import { button, h } from "../dom.js";
import { capital, date } from "../format.js";
import { downloadButtons } from "../parts/download-games.js";
import { fullName } from "../parts/full-name.js";
import { avatar, icon } from "../parts/icons.js";
import { loading } from "../parts/loading.js";
import { link } from "../router.js";
import { ask } from "../socket.js";
import { gameKind } from "../state.js";

/**
 * @param {AbortSignal} signal
 * @param {string} [name]
 */
export function profileScreen(signal, name = "") {
  return loading(".reading", ask("history", { name }), (profile) => [
    h("h1.who", avatar(profile.name), profile.name, fullName(profile.full_name)),
    profile.standings.length > 0 && h(".ratings", profile.standings.map(rating)),
    h("section.card", h("h2", "Games"), h("ul.rows", page(profile))),
    profile.games.length > 0 && profile.formats.length > 0 && downloadButtons(profile, signal),
  ]);
}

/** @param {Wire.Standing} standing */
function rating({ game, rating, provisional, wins, ties, losses }) {
  return h(
    "a.card",
    { href: link("top", game) },
    h("span.muted", gameKind(game).title),
    h("strong", provisional ? `${rating}?` : rating),
    provisional && h("small.muted", "Provisional"),
    h("small.muted", `${wins} won · ${ties} drawn · ${losses} lost`),
  );
}

/**
 * @param {Wire.Profile} profile
 * @returns {HTMLElement[]}
 */
function page({ name, account, games, older }) {
  if (!games.length) return [h("li.empty", "No finished games yet.")];
  const more = async () => {
    const rows = page(await ask("history", { name, before: older }));
    last.replaceWith(...rows);
    rows[0].querySelector("a")?.focus();
  };
  const last = h("li.empty", button("Older games", more));
  return [...games.map((game) => row(game, account)), ...(older === null ? [] : [last])];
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
      h(".grow", h("strong", names.join(" v ")), h("p.muted", facts.filter(Boolean).join(" · "))),
      h(`span.tag.${verdict}`, capital(verdict)),
      icon("forward"),
    ),
  );
}
