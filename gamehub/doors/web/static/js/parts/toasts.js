// Short notices. They have their own place in the header, and so cover nothing.

import { button, find, h } from "../dom.js";
import { Refusal } from "../socket.js";
import { onForget } from "../state.js";
import { iconButton } from "./icons.js";

export const toasts = h(".toasts", { "aria-live": "polite" });

/**
 * It replaces the last of its kind. With an action it stays long enough to be answered.
 * @param {string} text
 * @param {{label: string, run: () => unknown}} [action]
 */
export function toast(text, action) {
  const close = () => element.remove();
  const act = () => {
    close();
    return action?.run();
  };
  const kind = action ? "asking" : "telling";
  /** @type {HTMLElement} */
  const element = h(
    `.toast.${kind}`,
    h("span", { title: text }, text),
    action && button(action.label, act, ".primary"),
    iconButton("close", "Dismiss", close),
  );
  find(toasts, `.${kind}`)?.remove();
  toasts.append(element);
  setTimeout(close, action ? 60_000 : 6000);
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
