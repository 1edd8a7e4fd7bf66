// Invitations by link and by name, coming and going.

import { button, form, h } from "../dom.js";
import { goHome, hubIsLocal, link } from "../router.js";
import { command, on, Refusal } from "../socket.js";
import { gameKind } from "../state.js";
import { toast } from "./toasts.js";

/** @param {string} token */
export function followInvitation(token) {
  goHome();
  return accept(token);
}

/**
 * Take a seat at the table, or watch if it has none left.
 * @param {string | number} table Its token or its number.
 */
async function accept(table) {
  try {
    await command(`join ${table}`);
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (refusal.cause === "table_full") await command(`watch ${table}`);
    else if (refusal.cause === "no_table") toast("That invitation is to a table that has closed.");
    else throw refusal;
  }
}

/** @param {string} token */
export function invitationPanel(token) {
  const value = new URL(link("join", token), location.href).href;
  const onfocus = () => address.select();
  /** @type {HTMLInputElement} */
  const address = h("input", { readonly: true, value, onfocus, "aria-label": "Invitation link" });
  const name = h("input", { name: "name", required: true, placeholder: "Or a name" });
  name.ariaLabel = "Player to invite";
  const copy = () => {
    // The Clipboard API is missing on plain HTTP, which is how a LAN party connects.
    address.select();
    if (document.execCommand("copy")) toast("The link is copied.");
  };
  /** @param {Dom.Fields} given */
  const invite = async (given) => {
    await command(`invite ${given.name}`);
    name.value = "";
  };
  return h(
    ".stack",
    h("h3", "Invite a friend"),
    h(".joined", address, button("Copy", copy, ".primary")),
    hubIsLocal && h("small.muted", "For another machine, put this one's address in the link."),
    form(".joined", invite, name, h("button", "Invite")),
  );
}

on("invitation", ({ table, game, by }) => {
  const run = () => accept(table);
  const close = toast(`${by} invites you to ${gameKind(game).title}.`, { label: "Accept", run });
  const answered = new AbortController();
  const dismiss = () => {
    close();
    answered.abort();
  };
  on("arrived", dismiss, answered.signal);
});
