import { h, svg } from "../dom.js";

/** The site's own, at the address that is cached for good. */
export const ICON = new URL("../../icon.svg", import.meta.url).href;

/** @typedef {keyof typeof STROKES} IconName */

const STROKES = {
  first: "M7 6v12M17 6l-6 6 6 6",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  last: "M17 6v12M7 6l6 6-6 6",
  flip: "M8 19V5L4 9M16 5v14l4-4",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18.5 6.5a8 8 0 0 1 0 11",
  notify: "M5 17l2-3v-4a5 5 0 0 1 10 0v4l2 3zM10 20h4",
  challenge: "M4 4l14 14M14 20l6-6M18 18l2 2M20 4L6 18M4 14l6 6M6 18l-2 2",
  close: "M6 6l12 12M18 6L6 18",
  send: "M5 12h14M13 6l6 6-6 6",
  crown: "M5 18L3 7l5 4 4-7 4 7 5-4-2 11z",
  theme: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10z",
};

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: STROKES[name] }),
  );
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(() => unknown) | null} onclick
 * @param {"button" | "submit"} [type]
 */
export function iconButton(name, label, onclick, type = "button") {
  return h(
    "button.icon",
    { type, onclick, title: label, "aria-label": label, "data-key": label },
    icon(name),
  );
}

/**
 * A disc with an initial, in a colour that is always the same for the same name.
 * @param {string} name
 */
export function avatar(name) {
  const hue = [...name.toLowerCase()].reduce((sum, c) => (sum * 47 + c.charCodeAt(0)) % 360, 0);
  return h("span.avatar", { vars: { hue }, "aria-hidden": "true", "data-initial": name[0] });
}
