import { h, refresh } from "../dom.js";
import { link, route } from "../router.js";
import { state, watch } from "../state.js";
import { ICON, iconButton } from "./icons.js";
import { toasts } from "./toasts.js";

/**
 * @typedef {object} PlayerParts
 * @property {Element} countdown
 * @property {() => Dom.Child} links
 * @property {() => Element} challengesButton
 * @property {(player: {name: string}) => Element} accountButton
 */

const THEME = "gamehub.theme";

const [places, tools] = [h(".places"), h(".tools")];
/** @type {PlayerParts | undefined} */
let player;

/** @param {Element} banner */
export function header(banner) {
  document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? "";
  watch(["hub", "me", "place", "table", "choices", "games", "challenges"], draw);
  addEventListener("hashchange", draw);
  return h("header", places, toasts, banner, tools);
}

/** @param {PlayerParts} parts They load later than the rest. */
export function extendHeader(parts) {
  player = parts;
  tools.before(parts.countdown);
}

/**
 * @param {string} to
 * @param {string} label
 */
export function pageLink(to, label) {
  const [page] = route();
  const current = (page === to || `${page}s` === to) && "page";
  return h("a", { href: link(to), "aria-current": current, "data-key": label }, label);
}

function draw() {
  const { me } = state;
  const links = [me ? player?.links() : pageLink("", "Play"), pageLink("connect", "Connect")];
  refresh(places, brand(), h("nav", { "aria-label": "Site" }, links));
  refresh(tools, me && player?.challengesButton(), themeSwitch(), me && player?.accountButton(me));
}

function brand() {
  const name = state.hub?.name ?? "gamehub";
  return h(
    "a.brand",
    { href: link(), "aria-label": name, "data-key": "brand" },
    h("img", { src: ICON, alt: "" }),
    h("span", name),
  );
}

function themeSwitch() {
  return iconButton("theme", "Switch between light and dark", () => {
    const { style } = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const wanted = (style.colorScheme || system) === "dark" ? "light" : "dark";
    style.colorScheme = wanted === system ? "" : wanted;
    localStorage.setItem(THEME, style.colorScheme);
  });
}
