// Inviting by link or by name, and following a link.

import { button, form, h } from "../dom.js";
import { DEAD_LINK } from "../refusal.js";
import { goHome, hubIsLocal, link } from "../router.js";
import { becomeSomebodyElse } from "../session.js";
import { command, Refusal } from "../socket.js";
import { state, update } from "../state.js";
import { toast } from "./toasts.js";

/** @param {string} token */
export async function followInvitation(token) {
  const own = state.games.map(({ table }) => table.number);
  goHome();
  await accept(token);
  if (state.place && own.includes(state.place.table)) update({ ownInvitation: token });
}

/** @param {string} token */
export function ownInvitationPanel(token) {
  const join = () => {
    becomeSomebodyElse();
    location.replace(link("join", token));
  };
  return h(
    ".own-link.stack",
    h(
      "p.muted",
      "This is your own invitation. Send it to a friend, or play both sides from two tabs.",
    ),
    button("Join as somebody else", join),
  );
}

/**
 * Take a seat at the table, or watch if it has none left.
 * @param {string} table Its token.
 */
async function accept(table) {
  try {
    await command(`join ${table}`);
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (refusal.cause === "table_full") await command(`watch ${table}`);
    else if (refusal.cause === "no_table") toast(DEAD_LINK);
    else throw refusal;
  }
}

/** @param {string} token */
export function invitationPanel(token) {
  const name = h("input", { name: "name", required: true, placeholder: "Or a name" });
  name.ariaLabel = "Player to invite";
  /** @param {Dom.Fields} given */
  const invite = async (given) => {
    await command(`invite ${given.name}`);
    name.value = "";
  };
  return h(
    ".stack",
    h("h3", "Invite a friend"),
    linkBox(link("join", token), "Invitation link"),
    form(".joined", invite, name, h("button", "Invite")),
  );
}

/**
 * @param {string} fragment
 * @param {string} label
 */
export function linkBox(fragment, label) {
  const value = new URL(fragment, location.href).href;
  const onfocus = () => address.select();
  /** @type {HTMLInputElement} */
  const address = h("input", { readonly: true, value, onfocus, "aria-label": label });
  const copy = () => {
    // The Clipboard API is missing on plain HTTP, which is how a LAN party connects.
    address.select();
    if (document.execCommand("copy")) toast("The link is copied.");
  };
  return [
    h(".joined", address, button("Copy", copy, ".primary")),
    hubIsLocal && h("small.muted", "For another machine, put this one's address in the link."),
  ];
}
