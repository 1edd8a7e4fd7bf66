// What can be done with a player, from their name.

import { button, fill, h } from "../dom.js";
import { factLine } from "../format.js";
import { link } from "../router.js";
import { ask, command } from "../socket.js";
import { gameKind, state } from "../state.js";
import { whisperTo } from "./chat.js";
import { closing, dialog } from "./dialog.js";
import { moderateDialog, reportDialog } from "./moderation.js";
import { challengeDialog } from "./new-game.js";
import { ratingText } from "./rating.js";

/** @param {string} name */
export function playerButton(name) {
  return button(name, () => playerDialog(name), ".player");
}

/** @param {string} name */
export function playerDialog(name) {
  dialog(name, (close) => {
    const body = h(".stack");
    /** @param {Wire.Events["people"] | null} people */
    const named = (people) => people?.players.find((player) => player.name === name);
    /** @param {Wire.PlayerRow} [player] */
    const draw = (player) => fill(body, player ? online(player, close) : offline(name, close));
    // The lobby's list is not kept up at a table, and has only so many.
    const listed = !state.place && named(state.people);
    if (listed) draw(listed);
    else ask("find", { start: name }).then((people) => draw(named(people)));
    return body;
  });
}

/**
 * @param {Wire.PlayerRow} player
 * @param {() => void} close
 */
function online({ name, door, account, table, engine }, close) {
  const other = name !== state.me?.name;
  const challenge = closing(close, () => challengeDialog(name));
  const message = closing(close, () => whisperTo(name));
  const spectate = closing(close, () => command(`watch ${table}`));
  const ignore = closing(close, () => command(`ignore ${name}`));
  const report = closing(close, () => reportDialog(name));
  const moderate = closing(close, () => moderateDialog(name));
  const client = door === "web" ? "In a browser" : `Connected by ${door}`;
  const facts = [
    engine ? "Engine" : account ? "Registered" : "Guest",
    client,
    table && `At table ${table}`,
  ];
  return [
    h("p.muted", factLine(facts)),
    account && ratings(name),
    h(
      ".buttons",
      other && button("Challenge", challenge, ".primary"),
      other && button("Message", message),
      table && table !== state.place?.table && button("Watch", spectate),
      account && profileLink(name, close),
      other && button("Ignore", ignore),
      other && button("Report", report),
      other && state.me?.moderator && button("Moderate", moderate),
    ),
  ];
}

/** @param {string} name */
function ratings(name) {
  const line = h("p", "…");
  /** @param {Wire.Standing} standing */
  const rating = (standing) => `${gameKind(standing.game).title} ${ratingText(standing)}`;
  ask("history", { name }).then(
    ({ standings }) => fill(line, standings.map(rating).join(" · ") || "No rated games yet."),
    () => line.remove(),
  );
  return line;
}

/**
 * @param {string} name
 * @param {() => void} close
 */
function offline(name, close) {
  return [h("p.muted", "Not online."), h(".buttons", profileLink(name, close))];
}

/**
 * @param {string} name
 * @param {() => void} close
 */
function profileLink(name, close) {
  return h("a.button", { href: link("player", name), onclick: close }, "Profile");
}
