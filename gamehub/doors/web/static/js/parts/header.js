import { h, refresh } from "../dom.js";
import { count } from "../format.js";
import { link, route } from "../router.js";
import { gamesDue, liveGame, myTurn, shownTable, state, watch } from "../state.js";
import { accountDialog } from "./account.js";
import { allChallenges } from "./challenges.js";
import { ownCountdown } from "./countdown.js";
import { dialog } from "./dialog.js";
import { avatar, icon, iconButton } from "./icons.js";
import { isLiveTurn, liveClock } from "./live-turn.js";
import { go } from "./my-games.js";
import { toasts } from "./toasts.js";

const THEME = "gamehub.theme";

/** @param {Element} banner */
export function header(banner) {
  const [places, tools] = [h(".places"), h(".tools")];
  const draw = () => {
    refresh(places, brand(), navigation());
    refresh(tools, challengesButton(), themeSwitch(), state.me && me(state.me));
  };
  document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? "";
  watch(["hub", "me", "place", "table", "choices", "games", "challenges"], draw);
  addEventListener("hashchange", draw);
  return h("header", places, toasts, banner, ownCountdown(), tools);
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
  /** @type {(to: string, label: string) => Element} */
  const item = (to, label) => {
    const current = (page === to || `${page}s` === to) && "page";
    return h("a", { href: link(to), "aria-current": current, "data-key": label }, label);
  };
  return h(
    "nav",
    { "aria-label": "Site" },
    lobbyLink(!page && shownTable() === null),
    tableLink(!page),
    state.me && item("tournaments", "Tournaments"),
    state.me && item("top", "Leaderboards"),
    state.me?.moderator && item("moderation", "Moderation"),
    item("connect", "Connect"),
  );
}

/**
 * To the player's live game, or else to the table that this tab is at.
 * @param {boolean} home
 */
function tableLink(home) {
  const number = liveGame()?.table.number ?? shownTable();
  if (number === null) return null;
  const here = number === shownTable();
  const due = here ? myTurn() : isLiveTurn();
  const current = home && here && "page";
  return h(
    "a",
    { href: link(), onclick: goingTo(number), "aria-current": current, "data-key": "Your table" },
    "Your table",
    due && [h("i.dot", { role: "img", title: "Your move" }), liveClock()],
  );
}

/** @param {number | null} table */
function goingTo(table) {
  /** @param {MouseEvent} event */
  return (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    return go(table);
  };
}

/** @param {boolean} current */
function lobbyLink(current) {
  const due = gamesDue().length;
  const onclick = goingTo(null);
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
