// Pick a name, or log in.

import { required } from "../assert.js";
import { emblem } from "../board/skins.js";
import { lastName, tab } from "../credentials.js";
import { button, field, fill, h } from "../dom.js";
import { requestForm, segments } from "../parts/dialog.js";
import { httpsNotice } from "../parts/https.js";
import { passwordField } from "../parts/password-field.js";
import { route } from "../router.js";
import { logIn, rejoinBrowser } from "../session.js";
import { state } from "../state.js";

/** @type {Record<string, {label: string, action: string, password?: string}>} */
const MODES = {
  guest: { label: "Guest", action: "Start playing" },
  login: { label: "Log in", action: "Log in", password: "current-password" },
  register: { label: "Register", action: "Create account", password: "new-password" },
};

export function entranceScreen() {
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
  if (modes.length > 0) choose(modes[0]);
  return h(
    ".entrance",
    h(
      ".emblems",
      games.slice(0, 5).map(({ key }) => emblem(key)),
    ),
    h("h1", `Welcome to ${name}`),
    h("p.muted", greeting()),
    h(
      ".card.stack",
      modes.length > 0 &&
        requestForm(
          submit,
          modes.length > 1 && segments("", "mode", choices, modes[0], choose),
          nameField(),
          rest,
        ),
      needs_tls && httpsNotice(),
    ),
    tab.separate && button("Cancel", rejoinBrowser, ".plain"),
  );
}

function greeting() {
  if (tab.separate) return "You will be somebody else in this tab alone.";
  if (route()[0] === "join") return "A friend is keeping a seat for you.";
  return "Board games, with friends or bots.";
}

function nameField() {
  const input = h("input", {
    name: "name",
    value: lastName(),
    required: true,
    "data-focus": true,
    maxlength: 16,
    autocomplete: "username",
    autocapitalize: "off",
    spellcheck: "false",
  });
  return field("Your name", input);
}

/** @param {Dom.Fields} fields */
function submit({ mode, name, password, remember }) {
  return logIn({ name: name.trim(), password, register: mode === "register" }, Boolean(remember));
}
