// The rules of each game.

import { h } from "../dom.js";
import { rulebook } from "../parts/rules.js";
import { link } from "../router.js";
import { state } from "../state.js";

/**
 * @param {AbortSignal} _signal
 * @param {string} [key]
 */
export function rulesScreen(_signal, key) {
  const games = state.hub?.games ?? [];
  const game = games.find((each) => (key ? each.key === key : each.has_rules));
  /** @param {Wire.GameKind} each */
  const tab = (each) =>
    h("a", { href: link("rules", each.key), "aria-current": each === game && "page" }, each.title);
  return h(
    ".stack.rules-page",
    h("h1", game ? `How to play ${game.title}` : "How to play"),
    h("nav.tabs", { "aria-label": "Games" }, games.filter((each) => each.has_rules).map(tab)),
    game ? rulesCard(game) : h("p.card.empty", "This hub has no such game."),
  );
}

/** @param {Wire.GameKind} game */
function rulesCard(game) {
  const learn = { href: link("learn", game.key) };
  return h(
    ".card.stack",
    h(
      ".summary",
      h("p", game.description),
      game.has_tutorial && h("a.button.primary", learn, "Learn it in two minutes"),
    ),
    rulebook(game, "h2"),
  );
}
