import { h, refresh } from "../dom.js";
import { count } from "../format.js";
import { link, route } from "../router.js";
import { gamesDue, myTurn, shownTable, state, watch } from "../state.js";
import { accountDialog } from "./account.js";
import { allChallenges } from "./challenges.js";
import { dialog } from "./dialog.js";
import { avatar, icon, iconButton } from "./icons.js";
import { go } from "./my-games.js";
import { toasts } from "./toasts.js";

const THEME = "gamehub.theme";

export function header() {
  const [places, tools] = [h(".places"), h(".tools")];
  const draw = () => {
    refresh(places, brand(), navigation());
    refresh(tools, challengesButton(), themeSwitch(), state.me && me(state.me));
  };
  document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? "";
  watch(["hub", "me", "place", "table", "choices", "games", "challenges"], draw);
  addEventListener("hashchange", draw);
  return h("header", places, toasts, tools);
}

function brand() {
  const name = state.hub?.name ?? "gamehub";
  return h(
    "a.brand",
    { href: link(), "aria-label": name, "data-key": "brand" },
    h("img", { src: "icon.svg", alt: "" }),
    h("span", name),
  );
}

function navigation() {
  const [page] = route();
  /** @type {(to: string, label: string, extra?: Dom.Child) => Element} */
  const item = (to, label, extra) => {
    const current = page === to && "page";
    return h("a", { href: link(to), "aria-current": current, "data-key": label }, label, extra);
  };
  return h(
    "nav",
    { "aria-label": "Site" },
    lobbyLink(!page && shownTable() === null),
    shownTable() !== null &&
      item("", "Your table", myTurn() && h("i.dot", { role: "img", title: "Your move" })),
    state.me && item("top", "Leaderboards"),
    state.me?.moderator && item("moderation", "Moderation"),
    item("connect", "Connect"),
  );
}

/** @param {boolean} current */
function lobbyLink(current) {
  const due = gamesDue().length;
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    return go(null);
  };
  return h(
    "a",
    { href: link(), onclick, "aria-current": current && "page", "data-key": "lobby" },
    state.me ? "Lobby" : "Play",
    due > 0 && h("span.count", { title: `Your move in ${count(due, "game")}` }, due),
  );
}

function challengesButton() {
  const { received, sent } = state.challenges;
  const label = `Challenges: ${received.length} received, ${sent.length} sent`;
  const onclick = () => dialog("Challenges", () => h("p.empty.none", "None now."), allChallenges);
  return h(
    "button.icon.inbox",
    {
      onclick,
      title: label,
      "aria-label": label,
      "data-key": "challenges",
      hidden: !allChallenges().length,
    },
    icon("challenge"),
    received.length > 0 && h("span.count", received.length),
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
  return h("button.me", attributes, avatar(name), h("span.name", name));
}
