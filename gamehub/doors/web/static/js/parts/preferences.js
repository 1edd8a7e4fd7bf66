// Switches that the browser remembers, for all its tabs.

import { iconButton } from "./icons.js";

/** @import { IconName } from "./icons.js" */

/** @typedef {"sound" | "notify"} Preference */

const DEFAULTS = { sound: true, notify: false };

/** @param {Preference} name */
export function prefers(name) {
  const stored = localStorage.getItem(`gamehub.${name}`);
  return stored === null ? DEFAULTS[name] : stored === "on";
}

/**
 * @param {Preference & IconName} name
 * @param {string} label
 * @param {AbortSignal} signal
 * @param {() => boolean | Promise<boolean>} [allowed] Asked before it is turned on.
 */
export function preferenceSwitch(name, label, signal, allowed = () => true) {
  const draw = () => element.setAttribute("aria-pressed", String(prefers(name)));
  const element = iconButton(name, label, async () => {
    const on = element.getAttribute("aria-pressed") !== "true" && (await allowed());
    localStorage.setItem(`gamehub.${name}`, on ? "on" : "off");
    draw();
  });
  element.classList.add("switch");
  addEventListener("storage", draw, { signal });
  draw();
  return element;
}
