// The dialog behind one's own name.

import { required } from "../assert.js";
import { button, field, h } from "../dom.js";
import { link } from "../router.js";
import { logOut } from "../session.js";
import { command } from "../socket.js";
import { liveGame, state } from "../state.js";
import { closing, confirmThen, dialog, requestForm } from "./dialog.js";
import { toast } from "./toasts.js";

/**
 * @param {string} label
 * @param {string} name
 * @param {string} autocomplete
 */
export function passwordField(label, name, autocomplete) {
  const rules = { required: true, maxlength: 128, pattern: "\\S+", title: "No spaces" };
  return field(label, h("input", { type: "password", name, autocomplete, ...rules }));
}

export function accountDialog() {
  const { name, account } = required(state.me);
  dialog(name, (close) => [
    account ? changePassword(close) : state.hub?.registration && register(close),
    h(
      ".buttons.ruled",
      account && h("a.button", { href: link("player", name), onclick: close }, "Past games"),
      account && button("Delete account", closing(close, deleteAccount)),
      button("Log out", closing(close, leave)),
    ),
  ]);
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
  /** @param {Dom.Fields} fields */
  const submit = async ({ password }) => {
    await command(`register ${required(state.me).name} ${password}`);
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
    await command(`password ${old} ${password}`);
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

function deleteAccount() {
  dialog("Delete your account?", (close) =>
    requestForm(
      ({ password }) => command(`unregister ${password}`).then(close),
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
