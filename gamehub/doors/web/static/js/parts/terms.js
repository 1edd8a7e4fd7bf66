// The fields in which a player chooses the terms of a game.

import { skinOf } from "../board/skins.js";
import { field, fill, find, h } from "../dom.js";
import { capital } from "../format.js";
import { state } from "../state.js";
import { chosenClock, clockFields } from "./clock-field.js";
import { segments } from "./forms.js";
import { lastGame, lastTerms } from "./last-terms.js";

const ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"];

/** @param {Wire.GameKind} game */
export function termsFields(game) {
  const last = lastTerms(game.key);
  const size = game.seats.find((seats) => String(seats) === last.seats) ?? game.seats[0];
  const side = h("div", sideField(game, size, last.side));
  /** @param {number} seats */
  const resize = (seats) => {
    const chosen = find(side, ":checked")?.getAttribute("value");
    fill(side, sideField(game, seats, chosen));
  };
  /** @type {[number, number][]} */
  const seatCounts = game.seats.map((seats) => [seats, seats]);
  return [
    game.seats.length > 1 && segments("Players", "seats", seatCounts, size, resize),
    optionFields(game, last),
    clockFields(last),
    side,
    casualSwitch(game, Boolean(last.casual)),
  ];
}

/**
 * @param {Wire.GameKind} game
 * @param {number} seats
 * @param {string | null} [wanted]
 */
function sideField(game, seats, wanted) {
  const names = skinOf(game.key).sides ?? ORDINALS;
  /** @type {[string, string][]} */
  const sides = Array.from({ length: seats }, (_, n) => [`${n}`, names[n] ?? `Seat ${n + 1}`]);
  const chosen = sides.find(([value]) => value === wanted)?.[0] ?? "any";
  return segments("You play", "side", [["any", "Any"], ...sides], chosen);
}

/**
 * @param {Wire.GameKind} game
 * @param {Dom.Fields} fields
 */
export function chosenTerms(game, fields) {
  const seats = Number(fields.seats ?? game.seats[0]);
  return {
    game: game.key,
    options: chosenOptions(game, fields),
    clock: chosenClock(fields),
    casual: Boolean(fields.casual),
    seats,
    seat: fields.side === "any" ? null : Number(fields.side),
  };
}

/**
 * @param {Wire.GameKind} game
 * @param {Partial<Dom.Fields>} [last]
 */
export function optionFields(game, last = {}) {
  const options = game.options.map((option) => optionField(game, option, last));
  return options.length > 0 && h(".numbers", options);
}

/**
 * @param {Wire.GameKind} game
 * @param {Dom.Fields} fields
 * @returns {Wire.Options}
 */
export function chosenOptions({ options }, fields) {
  return Object.fromEntries(
    options.map(({ name }) => [name, Number(fields[`option ${name}`] ?? 0)]),
  );
}

/** @param {Dom.Attributes} attributes */
export function gameSelect(attributes) {
  const { games = [], rooms = [] } = state.hub ?? {};
  const options = games.map(({ key, title }) => h("option", { value: key }, title));
  const select = h("select", attributes, options);
  const usual = games.find(({ key }) => key === lastGame()) ?? games[0];
  select.value = state.table?.table.game ?? rooms[state.room]?.game ?? usual?.key;
  return select;
}

/**
 * A guest's games are never rated.
 * @param {Wire.GameKind} game
 * @param {boolean} wanted
 */
function casualSwitch(game, wanted) {
  const meaning = skinOf(game.key).noTakebacks ? "Unrated" : "Unrated, with takebacks";
  const guest = !state.me?.account;
  return h(
    "label.check",
    h("input", { type: "checkbox", name: "casual", checked: guest || wanted, disabled: guest }),
    "Casual",
    h("small.muted", guest ? "As a guest's games always are" : meaning),
  );
}

/**
 * One that is either 0 or 1 is a tick.
 * @param {Wire.GameKind} game
 * @param {Wire.Option} option
 * @param {Partial<Dom.Fields>} last
 */
function optionField(game, { name, default: usual, lowest: min, highest: max }, last) {
  // A form leaves out a box that is not ticked.
  const value = Object.keys(last).length ? Number(last[`option ${name}`] ?? min) : usual;
  const label = skinOf(game.key).options?.[name]?.label ?? capital(name);
  if (min === 0 && max === 1) {
    const tick = { type: "checkbox", name: `option ${name}`, value: 1, checked: value === 1 };
    return h("label.check", h("input", tick), label);
  }
  const limits = { type: "number", required: true, value, min, max };
  return field(label, h("input", { name: `option ${name}`, ...limits }));
}
