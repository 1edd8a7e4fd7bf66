// The dialogs that open a table: for a game, and for an opponent.

import { field, fill, h } from "../dom.js";
import { capital } from "../format.js";
import { link } from "../router.js";
import { ask } from "../socket.js";
import { gameKind } from "../state.js";
import { botLevel, chooseBotLevel, LEVELS } from "./bot-level.js";
import { dialog } from "./dialog.js";
import { requestForm, segments } from "./forms.js";
import { keepTerms } from "./last-terms.js";
import { learningLinks } from "./learning-links.js";
import { chosenTerms, gameSelect, termsFields } from "./terms.js";

/** @param {Wire.GameKind} game */
export function newGameDialog(game) {
  /** @type {[Wire.Level, string][]} */
  const levels = LEVELS.map((level) => [level, capital(level)]);
  /** @type {(value: string, label: string, hint: string) => Element} */
  const opponent = (value, label, hint) =>
    h("button.choice", { value, autofocus: value === "bot" }, h("strong", label), h("small", hint));
  dialog(game.title, (close) =>
    requestForm(
      async (fields, submitter) => {
        await begin(game, fields, submitter?.getAttribute("value"));
        keepTerms(game.key, fields);
        close();
      },
      h("div", h("p.muted", game.description), learningLinks(game, close)),
      termsFields(game),
      segments("Bots", "level", levels, botLevel(), chooseBotLevel),
      h(
        ".choices",
        opponent("bot", "Play a bot", "Starts at once"),
        opponent("anyone", "Play anyone", "On these terms"),
        opponent("friend", "Invite a friend", "A private link"),
      ),
    ),
  );
}

/** @param {string} name */
export function challengeDialog(name) {
  const terms = h(".stack");
  const game = () => gameKind(select.value);
  const draw = () => fill(terms, termsFields(game()));
  /** @type {HTMLSelectElement} */
  const select = gameSelect({ onchange: draw });
  draw();
  dialog(`Challenge ${name}`, (close) =>
    requestForm(
      async (fields) => {
        await ask("challenge", { name, ...chosenTerms(game(), fields) });
        keepTerms(game().key, fields);
        close();
        location.hash = link();
      },
      field("Game", select),
      terms,
      h(".choices", h("button.primary", "Send challenge")),
    ),
  );
}

/**
 * @param {Wire.GameKind} game
 * @param {Dom.Fields} fields
 * @param {string | null} [opponent]
 */
function begin(game, fields, opponent) {
  const terms = chosenTerms(game, fields);
  if (opponent === "anyone") return ask("play", terms);
  const { seat, seats: size, ...rest } = terms;
  /** @type {Wire.SeatPlan[]} */
  const seats = Array.from({ length: size }, () => (opponent === "bot" ? botLevel() : "open"));
  seats[seat ?? Math.floor(Math.random() * size)] = "me";
  return ask("open", { ...rest, seats, private: opponent === "friend" });
}
