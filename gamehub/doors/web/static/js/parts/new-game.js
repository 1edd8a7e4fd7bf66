// The dialog that opens a table.

import { required } from "../assert.js";
import { skinOf } from "../board/skins.js";
import { field, h } from "../dom.js";
import { capital } from "../format.js";
import { ask } from "../socket.js";
import { state } from "../state.js";
import { chosenClock, clockFields } from "./clock-field.js";
import { dialog, requestForm, segments } from "./dialog.js";

/** @type {Wire.Level[]} */
const LEVELS = ["easy", "medium", "hard"];

/** @param {Wire.GameKind} game */
export function newGameDialog(game) {
  const [first, second] = skinOf(game.key).sides ?? ["First", "Second"];
  /** @type {[string, string][]} */
  const sides = [
    ["any", "Any"],
    ["first", first],
    ["second", second],
  ];
  /** @type {[number, number][]} */
  const seatCounts = game.seats.map((seats) => [seats, seats]);
  /** @type {[Wire.Level, string][]} */
  const levels = LEVELS.map((level) => [level, capital(level)]);
  /** @type {(value: string, label: string, hint: string) => Element} */
  const opponent = (value, label, hint) =>
    h("button.choice", { value, autofocus: value === "bot" }, h("strong", label), h("small", hint));
  dialog(game.title, (close) =>
    requestForm(
      (settings, submitter) => begin(game, settings, submitter?.getAttribute("value")).then(close),
      h("p.muted", game.description),
      game.seats.length > 1 && segments("Players", "seats", seatCounts, game.seats[0]),
      game.options.length > 0 && h(".numbers", game.options.map(optionField)),
      clockFields(),
      segments("You play", "side", sides, "any"),
      segments("Bots", "level", levels, "medium"),
      casualSwitch(),
      h(
        ".choices",
        opponent("bot", "Play a bot", "Starts at once"),
        opponent("anyone", "Play anyone", "An open table"),
        opponent("friend", "Invite a friend", "A private link"),
      ),
    ),
  );
}

/** A guest's games are never rated. */
function casualSwitch() {
  const guest = !state.me?.account;
  return h(
    "label.check",
    h("input", { type: "checkbox", name: "casual", checked: guest, disabled: guest }),
    "Casual",
    h("small.muted", guest ? "As a guest's games always are" : "Unrated, with takebacks"),
  );
}

/** @param {Wire.Option} option */
function optionField({ name, default: value, lowest: min, highest: max }) {
  const limits = { type: "number", required: true, value, min, max };
  return field(capital(name), h("input", { name: `option ${name}`, ...limits }));
}

/**
 * @param {Wire.GameKind} game
 * @param {Dom.Fields} settings
 * @param {string | null} [opponent]
 */
function begin(game, settings, opponent) {
  const size = Number(settings.seats ?? game.seats[0]);
  /** @type {[string, number][]} */
  const options = game.options.map(({ name }) => [name, Number(settings[`option ${name}`])]);
  const usual =
    size === game.seats[0] &&
    !settings.clock &&
    !settings.casual &&
    settings.side === "any" &&
    options.every(([, value], index) => value === game.options[index].default);
  // Someone with no wishes of their own is glad of a seat at a table that is already waiting.
  if (opponent === "anyone" && usual) return ask("play", { game: game.key });

  const level = required(LEVELS.find((each) => each === settings.level));
  /** @type {Wire.SeatPlan[]} */
  const seats = Array.from({ length: size }, () => (opponent === "bot" ? level : "open"));
  seats[settings.side === "second" ? 1 % size : 0] = "me";
  return ask("open", {
    game: game.key,
    seats,
    options: Object.fromEntries(options),
    clock: chosenClock(settings),
    casual: Boolean(settings.casual),
    private: opponent === "friend",
  });
}
