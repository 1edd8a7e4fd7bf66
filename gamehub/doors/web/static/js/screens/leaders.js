import { h } from "../dom.js";
import { tally } from "../format.js";
import { fullName } from "../parts/full-name.js";
import { avatar, iconButton } from "../parts/icons.js";
import { loading } from "../parts/loading.js";
import { challengeDialog } from "../parts/new-game.js";
import { ratingText } from "../parts/rating.js";
import { link } from "../router.js";
import { ask } from "../socket.js";
import { state } from "../state.js";

/**
 * @param {AbortSignal} _signal
 * @param {string} [game]
 */
export function leadersScreen(_signal, game = state.hub?.games[0]?.key ?? "") {
  /** @param {Wire.GameKind} kind */
  const tab = ({ key, title }) =>
    h("a", { href: link("top", key), "aria-current": key === game && "page" }, title);
  return h(
    ".reading",
    h("h1", "Leaderboards"),
    h("nav.tabs", { "aria-label": "Games" }, state.hub?.games.map(tab)),
    loading("div", ask("leaders", { game }), boards),
  );
}

/** @param {Wire.Standing[]} standings */
function boards(standings) {
  const engines = standings.filter(({ engine }) => engine);
  const people = standings.filter(({ engine }) => !engine);
  return [board(people), engines.length > 0 && [h("h2", "Engines"), board(engines)]];
}

/** @param {Wire.Standing[]} standings */
function board(standings) {
  if (!standings.length) {
    return h(
      "p.card.empty",
      "Nobody has a rating yet. Games between registered players are rated.",
    );
  }
  const headings = ["#", "Player", "Rating", "Won", "Drawn", "Lost"];
  return h(
    ".card",
    h(
      "table.standings",
      h(
        "thead",
        h(
          "tr",
          headings.map((text) => h("th", { scope: "col" }, text)),
          h("th", { scope: "col" }, h("span.unseen", "Challenge")),
        ),
      ),
      h("tbody", standings.map(row)),
    ),
    h(
      "small.muted",
      "The less sure a rating is, the lower it ranks. One with a ? is provisional: it earns a place after about ten games against different opponents.",
    ),
  );
}

/**
 * @param {Wire.Standing} standing
 * @param {number} index
 */
function row(standing, index) {
  const { name, full_name, rating, provisional, wins, ties, losses } = standing;
  const player = [
    h("a.person", { href: link("player", name) }, avatar(name), h("span.name", name)),
    fullName(full_name),
    h("small.muted", tally(standing)),
  ];
  const cells = provisional
    ? [
        "–",
        player,
        h("span.muted", { title: "Provisional" }, ratingText(standing)),
        wins,
        ties,
        losses,
      ]
    : [index + 1, player, h("strong", rating), wins, ties, losses];
  return h(
    "tr",
    cells.map((cell) => h("td", cell)),
    h(
      "td",
      name !== state.me?.name &&
        iconButton("challenge", `Challenge ${name}`, () => challengeDialog(name)),
    ),
  );
}
