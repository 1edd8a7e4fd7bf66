// Short notices at the foot of the page.

import { button, h } from "../dom.js";
import { Refusal } from "../socket.js";
import { onForget } from "../state.js";
import { closing } from "./dialog.js";
import { iconButton } from "./icons.js";

const MAX_TOASTS = 3;

export const toasts = h(".toasts", { "aria-live": "polite" });

/**
 * With an action it stays long enough to be answered.
 * @param {string} text
 * @param {{label: string, run: () => unknown}} [action]
 */
export function toast(text, action) {
  const close = () => element.remove();
  /** @type {HTMLElement} */
  const element = h(
    ".toast",
    h("span", text),
    action && button(action.label, closing(close, action.run), ".primary"),
    iconButton("close", "Dismiss", close),
  );
  toasts.append(element);
  if (toasts.childElementCount > MAX_TOASTS) toasts.firstChild?.remove();
  setTimeout(close, action ? 60_000 : 5000);
  return close;
}

onForget(() => toasts.replaceChildren());

// So a request needs no error handling of its own, unless it has a better place for the reason.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) {
    event.preventDefault();
    toast(event.reason.message);
  }
});
