// The system's own notice that it is one's move, for a player who is in another window.

import { required } from "../assert.js";
import { gamesDue, liveGame, myTurn, state, watch } from "../state.js";
import { ICON } from "./icons.js";
import { isLiveTurn } from "./live-turn.js";
import { preferenceSwitch, prefers } from "./preferences.js";
import { toast } from "./toasts.js";

const supported = isSecureContext && "Notification" in window;

/** @param {AbortSignal} signal */
export function notificationSwitch(signal) {
  return supported && preferenceSwitch("notify", "Notify me of my turn", signal, askPermission);
}

export function notifyOfTurns() {
  /** @type {Notification | null} */
  let shown = null;
  /** @type {(number | undefined)[]} */
  let known = [];
  const check = () => {
    const due = gamesDue().map(({ table }) => table.number);
    if (myTurn() && state.place) due.push(state.place.table);
    if (isLiveTurn()) due.push(required(liveGame()).table.number);
    if (!due.length) shown?.close();
    if (due.some((table) => !known.includes(table)) && wanted()) shown = notify();
    known = due;
  };
  watch(["choices", "games"], check);
  addEventListener("focus", () => shown?.close());
}

function wanted() {
  const allowed = supported && prefers("notify") && Notification.permission === "granted";
  return allowed && !document.hasFocus();
}

function notify() {
  try {
    // With a tag, several tabs make one notification.
    const options = { body: state.hub?.name, icon: ICON, tag: "turn" };
    const notification = new Notification("Your move", options);
    notification.onclick = () => focus();
    return notification;
  } catch {
    // Android lets only a service worker make one.
    return null;
  }
}

async function askPermission() {
  const granted = (await Notification.requestPermission()) === "granted";
  if (!granted)
    toast("The browser blocks notifications from this site. Allow them in its settings.");
  return granted;
}
