// Setting a tournament up.

import { required } from "../assert.js";
import { button, field, fill, h } from "../dom.js";
import { accountDialog } from "../parts/account.js";
import { chosenClock, liveClockFields } from "../parts/clock-field.js";
import { closing, dialog } from "../parts/dialog.js";
import { requestForm, segments } from "../parts/forms.js";
import { chosenOptions, gameSelect, optionFields } from "../parts/terms.js";
import { link } from "../router.js";
import { ask, on } from "../socket.js";
import { gameKind, state } from "../state.js";
import { act } from "./actions.js";
import { botFields, MAX_SWISS_ROUNDS, MAX_TITLE_LENGTH } from "./directing.js";
import { SYSTEMS } from "./wording.js";

/** @type {Record<Wire.System, string>} */
const HINTS = {
  swiss: "A few rounds, each against someone with a like score. For any size of field.",
  "round-robin": "Everyone plays everyone. Best for up to a dozen players.",
  arena: "Play as many games as you can until the time is up.",
};
const QUARTER_HOUR_MS = 15 * 60_000;

export function organiseDialog() {
  if (!state.me?.account) return needsAccount();
  const [hint, length, options] = [h("small.muted"), h(".numbers.lengths"), h(".options")];
  /** @param {Wire.System} system */
  const chooseSystem = (system) => {
    hint.textContent = HINTS[system];
    fill(length, lengthFields(system));
  };
  const chooseGame = () => fill(options, optionFields(gameKind(game.value)));
  /** @type {HTMLSelectElement} */
  const game = gameSelect({ name: "game", onchange: chooseGame });
  for (const each of [...game.options]) if (!gameKind(each.value).seats.includes(2)) each.remove();
  const systems = /** @type {[Wire.System, string][]} */ (Object.entries(SYSTEMS));
  const title = { name: "title", maxlength: MAX_TITLE_LENGTH, placeholder: "Optional" };
  chooseSystem("swiss");
  chooseGame();
  return dialog("New tournament", (close) =>
    requestForm(
      (fields) => organise(fields, close),
      h(".numbers", field("Name", h("input", title)), field("Game", game)),
      options,
      h("div", segments("System", "system", systems, "swiss", chooseSystem), hint),
      liveClockFields("5+3"),
      length,
      startFields(),
      h(".numbers", botFields(0)),
      h(
        ".choices.creating",
        h(
          ".checks",
          check("rated", "Rated", true),
          check("invitation", "By invitation", false),
          check("play", "I play too", true),
        ),
        h("button.primary", "Create tournament"),
      ),
    ),
  );
}

function needsAccount() {
  return dialog("New tournament", (close) => [
    h("p.muted", "Anyone can play in a tournament, but organising one needs an account."),
    button("Register or log in", closing(close, accountDialog), ".primary"),
  ]);
}

/** @param {Wire.System} system */
function lengthFields(system) {
  /** @type {(label: string, name: string, rest: Dom.Attributes) => Element} */
  const number = (label, name, rest) =>
    field(label, h("input", { type: "number", name, min: 1, required: true, ...rest }));
  const wait = number("Forfeit after (s)", "wait", {
    value: 120,
    min: 10,
    max: 3600,
    title: "How long a board waits for its players",
  });
  if (system === "arena") {
    return [
      number("Minutes", "length", { value: 30, max: 720 }),
      number("Pause (s)", "pause", { value: 10, min: 0, max: 3600 }),
      wait,
    ];
  }
  const automatic = { required: false, placeholder: "Automatic", max: MAX_SWISS_ROUNDS };
  return [
    system === "swiss"
      ? number("Rounds", "rounds", automatic)
      : number("Games each", "cycles", { value: 1, max: 4 }),
    number("Pause (s)", "pause", { value: 30, min: 0 }),
    wait,
  ];
}

function startFields() {
  const value = localTime((Math.floor(Date.now() / QUARTER_HOUR_MS) + 2) * QUARTER_HOUR_MS);
  const [zone, min] = [Intl.DateTimeFormat().resolvedOptions().timeZone, localTime(Date.now())];
  const input = h("input", { type: "datetime-local", name: "at", value, min, required: true });
  const time = field(`Date and time (${zone.replaceAll("_", " ")})`, input);
  /** @param {string} choice */
  const choose = (choice) => {
    time.hidden = input.disabled = choice !== "timed";
  };
  choose("manual");
  /** @type {[string, string][]} */
  const choices = [
    ["manual", "When I say"],
    ["timed", "At a set time"],
  ];
  return [segments("Start", "start", choices, "manual", choose), time];
}

/** @param {number} milliseconds */
function localTime(milliseconds) {
  const offset = new Date(milliseconds).getTimezoneOffset() * 60_000;
  return new Date(milliseconds - offset).toISOString().slice(0, 16);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {boolean} checked
 */
function check(name, label, checked) {
  return h("label.check", h("input", { type: "checkbox", name, checked }), label);
}

/**
 * @param {Dom.Fields} fields
 * @param {() => void} close
 */
async function organise(fields, close) {
  const listening = new AbortController();
  let number = 0;
  on("organised", (message) => ({ number } = message), listening.signal);
  await ask("organise", settings(fields)).finally(() => listening.abort());
  close();
  // If the link failed meanwhile, only the answer is sent again.
  location.hash = number ? link("tournament", number) : link("tournaments");
  // The form has gone, so a refusal of these becomes a toast.
  if (number && fields.play) act(number, "join");
  if (number && Number(fields.bots)) act(number, "bot", fields.level, fields.bots);
}

/**
 * @param {Dom.Fields} fields
 * @returns {Wire.Requests["organise"]}
 */
function settings(fields) {
  /** @param {string} [text] */
  const optional = (text) => (text ? Number(text) : null);
  return {
    system: /** @type {Wire.System} */ (fields.system),
    game: fields.game,
    options: chosenOptions(gameKind(fields.game), fields),
    clock: required(chosenClock(fields)),
    rounds: optional(fields.rounds),
    cycles: optional(fields.cycles),
    minutes: optional(fields.length),
    pause: optional(fields.pause),
    wait: optional(fields.wait),
    casual: !fields.rated,
    by_invitation: Boolean(fields.invitation),
    starts_at: fields.at ? new Date(fields.at).getTime() / 1000 : null,
    title: fields.title,
  };
}
