// What a screen reader says, and the screen shows in some other way.

import { h } from "../dom.js";
import { onForget } from "../state.js";

const MAX_LINES = 5;

export const announcer = h(".announcer.unseen", { "aria-live": "polite" });

/**
 * Each is a line of its own, so that a quick reply does not cut it short and a repeat is said again.
 * @param {string} text
 */
export function announce(text) {
  announcer.append(h("p", text));
  if (announcer.childElementCount > MAX_LINES) announcer.firstChild?.remove();
}

onForget(() => announcer.replaceChildren());
