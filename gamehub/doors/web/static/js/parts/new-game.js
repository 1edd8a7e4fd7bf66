// The dialog that opens a table.

import { required } from "../assert.js";
import { skinOf } from "../board/skins.js";
import { field, h } from "../dom.js";
import { capital, count, DAY } from "../format.js";
import { ask } from "../socket.js";
import { state } from "../state.js";
import { dialog, requestForm, segments } from "./dialog.js";

/** @type {[string, string][]} */
const CLOCKS = ["", "1+0", "3+2", "5+3", "10+5", "30+0"].map((clock) => [clock, clock || "None"]);
/** @type {[string, string][]} */
const DAYS = [1, 3, 7, 14].map((days) => [`${days}d`, count(days, "day")]);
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
      segments("Clock (minutes + seconds a move)", "clock", CLOCKS, ""),
      correspondence(),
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

/** More choices of clock: they share the others' name, so that only one is chosen. */
function correspondence() {
  const choices = segments("Or by correspondence (days a move)", "clock", DAYS, "");
  if (!state.me?.account) {
    choices.disabled = true;
    choices.append(h("small.muted", "These need an account, since they go on while you are away."));
  }
  return choices;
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

/**
 * @param {string} choice Such as "5+3" or "3d".
 * @returns {Wire.TimeControl | null}
 */
function parseClock(choice) {
  if (!choice) return null;
  const [amount, increment] = choice.split(/[+d]/).map(Number);
  if (choice.endsWith("d")) return { seconds: amount * DAY, increment, correspondence: true };
  return { seconds: amount * 60, increment };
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
    clock: parseClock(settings.clock),
    casual: Boolean(settings.casual),
    private: opponent === "friend",
  });
}
