import { h, refresh } from "../dom.js";
import { link, route } from "../router.js";
import { myTurn, state, watch } from "../state.js";
import { accountDialog } from "./account.js";
import { avatar, iconButton } from "./icons.js";

const THEME = "gamehub.theme";

export function header() {
  const element = h("header");
  const draw = () =>
    refresh(element, brand(), navigation(), themeSwitch(), state.me && me(state.me));
  document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? "";
  watch(["hub", "me", "place", "choices"], draw);
  addEventListener("hashchange", draw);
  return element;
}

function brand() {
  const name = h("span", state.hub?.name ?? "gamehub");
  return h(
    "a.brand",
    { href: link(), "data-key": "brand" },
    h("img", { src: "icon.svg", alt: "" }),
    name,
  );
}

function navigation() {
  /** @type {(page: string, label: string, extra?: Dom.Child) => Element} */
  const item = (page, label, extra) => {
    const current = route()[0] === page && "page";
    return h("a", { href: link(page), "aria-current": current, "data-key": label }, label, extra);
  };
  return h(
    "nav",
    item("", state.place ? "Your table" : "Play", myTurn() && h("i.dot", { title: "Your move" })),
    state.me && item("top", "Leaderboards"),
    item("connect", "Connect"),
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

/** @param {{name: string}} player */
function me({ name }) {
  const attributes = { onclick: accountDialog, "aria-label": `Account: ${name}`, "data-key": "me" };
  return h("button.me", attributes, avatar(name), h("span", name));
}
