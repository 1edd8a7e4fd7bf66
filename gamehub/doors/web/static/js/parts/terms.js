// The fields in which a player chooses the terms of a game.

import { skinOf } from "../board/skins.js";
import { field, h } from "../dom.js";
import { capital } from "../format.js";
import { state } from "../state.js";
import { chosenClock, clockFields } from "./clock-field.js";
import { segments } from "./dialog.js";

/** @param {Wire.GameKind} game */
export function termsFields(game) {
  const [first, second] = skinOf(game.key).sides ?? ["First", "Second"];
  /** @type {[string, string][]} */
  const sides = [
    ["any", "Any"],
    ["0", first],
    ["1", second],
  ];
  /** @type {[number, number][]} */
  const seatCounts = game.seats.map((seats) => [seats, seats]);
  const fields = game.options.map((option) => optionField(game, option));
  return [
    game.seats.length > 1 && segments("Players", "seats", seatCounts, game.seats[0]),
    fields.length > 0 && h(".numbers", fields),
    clockFields(),
    segments("You play", "side", sides, "any"),
    casualSwitch(game),
  ];
}

/**
 * @param {Wire.GameKind} game
 * @param {Dom.Fields} fields
 */
export function chosenTerms(game, fields) {
  const seats = Number(fields.seats ?? game.seats[0]);
  /** @type {[string, number][]} */
  const options = game.options.map(({ name }) => [name, Number(fields[`option ${name}`] ?? 0)]);
  return {
    game: game.key,
    options: Object.fromEntries(options),
    clock: chosenClock(fields),
    casual: Boolean(fields.casual),
    seats,
    seat: fields.side === "any" ? null : Number(fields.side) % seats,
  };
}

/** @param {Dom.Attributes} attributes */
export function gameSelect(attributes) {
  const { games = [], rooms = [] } = state.hub ?? {};
  const options = games.map(({ key, title }) => h("option", { value: key }, title));
  const select = h("select", attributes, options);
  select.value = state.table?.table.game ?? rooms[state.room]?.game ?? games[0]?.key;
  return select;
}

/**
 * A guest's games are never rated.
 * @param {Wire.GameKind} game
 */
function casualSwitch(game) {
  const meaning = skinOf(game.key).noTakebacks ? "Unrated" : "Unrated, with takebacks";
  const guest = !state.me?.account;
  return h(
    "label.check",
    h("input", { type: "checkbox", name: "casual", checked: guest, disabled: guest }),
    "Casual",
    h("small.muted", guest ? "As a guest's games always are" : meaning),
  );
}

/**
 * One that is either 0 or 1 is a tick.
 * @param {Wire.GameKind} game
 * @param {Wire.Option} option
 */
function optionField(game, { name, default: value, lowest: min, highest: max }) {
  const label = skinOf(game.key).options?.[name]?.label ?? capital(name);
  if (min === 0 && max === 1) {
    const tick = { type: "checkbox", name: `option ${name}`, value: 1, checked: value === 1 };
    return h("label.check", h("input", tick), label);
  }
  const limits = { type: "number", required: true, value, min, max };
  return field(label, h("input", { name: `option ${name}`, ...limits }));
}
