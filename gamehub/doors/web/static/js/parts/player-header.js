// What the header has for a player: their tables, challenges and account.

import { h } from "../dom.js";
import { count } from "../format.js";
import { link, route } from "../router.js";
import { gamesDue, liveGame, myTurn, shownTable, state } from "../state.js";
import { accountDialog } from "./account.js";
import { allChallenges } from "./challenges.js";
import { ownCountdown } from "./countdown.js";
import { dialog } from "./dialog.js";
import { pageLink } from "./header.js";
import { avatar, icon } from "./icons.js";
import { isLiveTurn, liveClock } from "./live-turn.js";
import { go } from "./my-games.js";

/** @import { PlayerParts } from "./header.js" */

/** @returns {PlayerParts} */
export function playerHeader() {
  return { countdown: ownCountdown(), links, challengesButton, accountButton };
}

function links() {
  const home = !route()[0];
  return [
    lobbyLink(home && shownTable() === null),
    tableLink(home),
    pageLink("tournaments", "Tournaments"),
    pageLink("top", "Leaderboards"),
    state.me?.moderator && pageLink("moderation", "Moderation"),
  ];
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
    "Lobby",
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

/** @param {{name: string}} player */
function accountButton({ name }) {
  const attributes = { onclick: accountDialog, "aria-label": `Account: ${name}`, "data-key": "me" };
  return h("button.me", attributes, avatar(name), h("span.name", name));
}
