// Pick a name, or log in.

import { required } from "../assert.js";
import { lastName, tab } from "../credentials.js";
import { button, field, fill, h } from "../dom.js";
import { timeControl } from "../format.js";
import { Lazy } from "../lazy.js";
import { requestForm, segments } from "../parts/forms.js";
import { httpsNotice } from "../parts/https.js";
import { learningOffers } from "../parts/learning-links.js";
import { passwordField } from "../parts/password-field.js";
import { DEAD_LINK } from "../refusal.js";
import { noteTried, takeKept } from "../reload.js";
import { route } from "../router.js";
import { logIn, rejoinBrowser } from "../session.js";
import { ask, Refusal } from "../socket.js";
import { gameKind, state } from "../state.js";

/** @type {Record<string, {label: string, action: string, password?: string}>} */
const MODES = {
  guest: { label: "Guest", action: "Start playing" },
  login: { label: "Log in", action: "Log in", password: "current-password" },
  register: { label: "Register", action: "Create account", password: "new-password" },
};

const SKINS = new Lazy(() => import("../board/skins.js"));
const PREVIEW = new Lazy(() => import("../tournaments/preview.js"));

/** @param {AbortSignal} signal */
export function entranceScreen(signal) {
  const { name, guests, registration, needs_tls, games } = required(state.hub);
  const offered = { guest: guests, login: !needs_tls, register: registration && !needs_tls };
  const modes = Object.entries(offered).flatMap(([mode, on]) => (on ? [mode] : []));
  const rest = h(".stack");
  /** @param {string} mode */
  const choose = (mode) => {
    const { action, password } = MODES[mode];
    const remember = h("input", { type: "checkbox", name: "remember" });
    fill(
      rest,
      password && passwordField("Password", "password", password),
      password && !tab.separate && h("label.check", remember, "Stay logged in on this device"),
      h("button.primary", action),
    );
  };
  /** @type {[string, string][]} */
  const choices = modes.map((mode) => [mode, MODES[mode].label]);
  const kept = takeKept();
  const first = modes.find((mode) => mode === kept.tried) ?? modes[0];
  if (first) choose(first);
  const notice = first && kept.tried ? tryAgainNotice(first) : null;
  if (notice) rest.append(notice);
  /** @param {Dom.Fields} fields */
  const submit = (fields) => {
    notice?.remove();
    return enter(fields, first);
  };
  return h(
    ".entrance",
    emblems(games.slice(0, 5)),
    h("h1", `Welcome to ${name}`),
    greeting(signal),
    h(
      ".card.stack",
      modes.length > 0 &&
        requestForm(
          submit,
          modes.length > 1 && segments("", "mode", choices, first, choose),
          nameField(kept.name ?? lastName()),
          rest,
        ),
      needs_tls && httpsNotice(),
    ),
    tab.separate && button("Cancel", rejoinBrowser, ".plain"),
    route()[0] !== "join" && learningOffers(),
  );
}

/**
 * Blanks hold their places, so that the form does not move when they come.
 * @param {Wire.GameKind[]} games
 */
function emblems(games) {
  const draw = () => games.map(({ key }) => SKINS.value?.emblem(key) ?? h("span.emblem"));
  const row = h(".emblems", draw());
  if (!SKINS.value) SKINS.load().then(() => fill(row, draw()));
  return row;
}

/** @param {AbortSignal} signal */
function greeting(signal) {
  const element = h("p.muted", { "aria-live": "polite" });
  const draw = async () => {
    const { hash } = location;
    element.textContent = tab.separate
      ? "You will be somebody else in this tab alone."
      : "Board games, with friends or bots.";
    const text = await destination();
    if (text && location.hash === hash) element.textContent = text;
  };
  addEventListener("hashchange", draw, { signal });
  draw();
  return element;
}

/** What the address leads to, if that can be said. */
async function destination() {
  const [page, about = ""] = route();
  if (page === "tournament" || page === "projector") return (await PREVIEW.load())?.preview(about);
  if (tab.separate || page !== "join") return null;
  try {
    return describe(await ask("link", { token: about }));
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    return refusal.cause === "no_table" ? DEAD_LINK : null;
  }
}

/** @param {Wire.LinkRow} table */
function describe({ game, state: progress, players, clock, seat_open }) {
  const what = `${gameKind(game).title}${clock ? ` (${timeControl(clock)})` : ""}`;
  if (seat_open)
    return `A seat is open at ${what}${players.length ? `, with ${players.join(", ")}` : ""}.`;
  if (progress === "finished") return `That game of ${what} is over.`;
  return `That table is full, but you can watch ${what}: ${players.join(" v ")}.`;
}

/** @param {string} mode */
function tryAgainNotice(mode) {
  const { action, password } = MODES[mode];
  const step = password ? `Type your password and press “${action}”` : `Press “${action}”`;
  return h("p.problem", { role: "alert" }, `The page had to reload. ${step} again.`);
}

/** @param {string} value */
function nameField(value) {
  const input = h("input", {
    name: "name",
    value,
    required: true,
    "data-focus": true,
    "data-kept": true,
    maxlength: 16,
    autocomplete: "username",
    autocapitalize: "off",
    spellcheck: "false",
  });
  return field("Your name", input);
}

/**
 * @param {Dom.Fields} fields
 * @param {string} onlyMode For a form that offers no choice.
 */
async function enter({ mode, name, password, remember }, onlyMode) {
  noteTried(mode ?? onlyMode);
  await logIn({ name: name.trim(), password, register: mode === "register" }, Boolean(remember));
  noteTried(undefined);
}
