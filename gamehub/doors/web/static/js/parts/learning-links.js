// The ways to a game's rules and its tutorial.

import { h } from "../dom.js";
import { link } from "../router.js";
import { state } from "../state.js";

/**
 * @param {Wire.GameKind} game
 * @param {() => unknown} [onclick]
 */
export function learningLinks({ key, has_rules, has_tutorial }, onclick) {
  return h(
    "span.learning-links",
    has_tutorial && h("a", { href: link("learn", key), onclick }, "Learn it in two minutes"),
    has_rules && h("a", { href: link("rules", key), onclick }, "Rules"),
  );
}

/** For a newcomer, who may know none of the games. */
export function learningOffers() {
  const games = state.hub?.games ?? [];
  /** @param {Wire.GameKind} game */
  const offer = ({ key, title }) =>
    h("a", { href: link("learn", key) }, `New to ${title}? Learn it in two minutes`);
  return h(
    "p.learning-links",
    games.filter((game) => game.has_tutorial).map(offer),
    games.some((game) => game.has_rules) &&
      h("a", { href: link("rules") }, "How to play each game"),
  );
}
