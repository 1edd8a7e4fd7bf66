// A game's rules as the hub gives them.

import { diagram } from "../board/diagram.js";
import { skinOf } from "../board/skins.js";
import { button, fill, h } from "../dom.js";
import { iconButton } from "./icons.js";
import { loading } from "./loading.js";

/**
 * @param {string} game
 * @returns {Promise<Wire.Rulebook>}
 */
export async function fetchRulebook(game) {
  try {
    const response = await fetch(`rules/${encodeURIComponent(game)}.json`);
    return await response.json();
  } catch {
    throw new Error("The rules could not be loaded. Try again in a moment.");
  }
}

/**
 * @param {Wire.GameKind} game
 * @param {"h2" | "h3"} heading
 */
export function rulebook({ key, has_rules }, heading) {
  if (!has_rules) return h("p.muted", "This game has no written rules.");
  const skin = skinOf(key);
  /** @param {Wire.RulesSection} section */
  const drawSection = ({ title, paragraphs, figures }) =>
    h(
      "section",
      h(heading, title),
      paragraphs.map((text) => h("p", text)),
      figures.length > 0 &&
        h(
          ".diagrams",
          figures.map((figure) => diagram(skin, figure)),
        ),
    );
  return loading(".rulebook", fetchRulebook(key), ({ sections }) => sections.map(drawSection));
}

/**
 * A button, and the panel that it opens. That is not modal, since the clock may be running.
 * @param {Wire.GameKind} game
 */
export function rulesPanel(game) {
  if (!game.has_rules) return {};
  const title = `Rules of ${game.title}`;
  const text = h(".text", { tabindex: 0, role: "region", "aria-label": title });
  /** @param {boolean} open */
  const show = (open) => {
    panel.hidden = !open;
    opener.ariaExpanded = String(open);
    fill(text, open && rulebook(game, "h3"));
    (open ? text : opener).focus({ preventScroll: true });
  };
  /** @type {HTMLButtonElement} */
  const opener = button("Rules", () => show(Boolean(panel.hidden)), ".rules-button", {
    "aria-expanded": "false",
  });
  /** @type {HTMLElement} */
  const panel = h(
    ".card.rules-panel",
    { hidden: true, onkeydown: ({ key }) => key === "Escape" && show(false) },
    h(
      ".title",
      h("h2.grow", title),
      iconButton("close", "Close the rules", () => show(false)),
    ),
    text,
  );
  return { opener, panel };
}
