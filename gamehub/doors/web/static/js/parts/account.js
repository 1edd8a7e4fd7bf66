// The dialog behind one's own name.

import { required } from "../assert.js";
import { button, fill, h } from "../dom.js";
import { link } from "../router.js";
import { logOut } from "../session.js";
import { command, on } from "../socket.js";
import { liveGame, state } from "../state.js";
import { closing, confirmThen, dialog } from "./dialog.js";
import { requestForm } from "./forms.js";
import { httpsNotice } from "./https.js";
import { passwordField } from "./password-field.js";
import { toast } from "./toasts.js";

export function accountDialog() {
  const { name, account } = required(state.me);
  dialog(name, (close) => [
    account ? profile(name, close) : state.hub?.registration && register(close),
    h(
      ".buttons.ruled",
      account && button("Change password", closing(close, passwordDialog)),
      account && button("Old clients", closing(close, clientPassword)),
      account && button("Delete account", closing(close, deleteAccount)),
      button("Log out", closing(close, leave)),
    ),
  ]);
}

/**
 * @param {string} name
 * @param {() => void} close
 */
function profile(name, close) {
  const attributes = { href: link("player", name), onclick: close };
  return h(".buttons", h("a.button.primary", attributes, "Profile: ratings and past games"));
}

function passwordDialog() {
  dialog("Change your password", changePassword);
}

/** Tells a password manager whose password this is. */
function username() {
  return h("input", {
    type: "text",
    hidden: true,
    autocomplete: "username",
    value: state.me?.name,
  });
}

/** @param {() => void} close */
function register(close) {
  if (state.hub?.needs_tls) return httpsNotice();
  /** @param {Dom.Fields} fields */
  const submit = async ({ password }) => {
    await command(`register ${required(state.me).name} ${quote(password)}`);
    close();
    toast("The name is yours, on every door of this hub.");
  };
  return requestForm(
    submit,
    username(),
    h("p.muted", "You are a guest. Choose a password to keep this name and earn ratings."),
    passwordField("Password", "password", "new-password"),
    h("button.primary", "Register"),
  );
}

/** @param {() => void} close */
function changePassword(close) {
  /** @param {Dom.Fields} fields */
  const submit = async ({ old, password }) => {
    await command(`password ${quote(old)} ${quote(password)}`);
    close();
    toast("Your password is changed. Other browsers must log in again.");
  };
  return requestForm(
    submit,
    username(),
    passwordField("Current password", "old", "current-password"),
    passwordField("New password", "password", "new-password"),
    h("button.primary", "Change password"),
  );
}

/**
 * As one argument of a command.
 * @param {string} password
 */
function quote(password) {
  return `"${password.replace(/["\\]/g, "\\$&")}"`;
}

function clientPassword() {
  const shown = h("p", { role: "status" });
  const generate = async () => {
    const answered = new AbortController();
    on(
      "info",
      ({ topic, text }) => topic === "client_password" && fill(shown, text),
      answered.signal,
    );
    await command("client-password new").finally(() => answered.abort());
  };
  const revoke = async () => {
    await command("client-password off");
    fill(shown, "You now have no password for old clients.");
  };
  dialog("Password for old clients", () =>
    requestForm(
      generate,
      h(
        "p.muted",
        "GGZ and mchess send passwords unencrypted. Give them one that can only play and chat. ",
        "A new one replaces the last.",
      ),
      shown,
      h(".buttons", button("Revoke", revoke), h("button.primary", "Generate")),
    ),
  );
}

function deleteAccount() {
  dialog("Delete your account?", (close) =>
    requestForm(
      ({ password }) => command(`unregister ${quote(password)}`).then(close),
      h("p.muted", "Your ratings go with it, and anyone may take the name."),
      passwordField("Password", "password", "current-password"),
      h("button.primary", "Delete account"),
    ),
  );
}

function leave() {
  if (liveGame()) confirmThen("Log out in mid-game? You may lose it.", "Log out", logOut);
  else logOut();
}
