// What can be done at a table just now.

import { required } from "../assert.js";
import { button, h } from "../dom.js";
import { link } from "../router.js";
import { command } from "../socket.js";
import { gameKind, mySeat, state } from "../state.js";
import { confirmThen, dialog } from "./dialog.js";
import { invitationPanel } from "./invitations.js";

/** @param {Wire.Events["table"]} message */
export function tableActions({ table, game_id: id, draw_offers: offers }) {
  const seat = mySeat();
  const replay =
    id !== null && h("a.button", { href: link("game", id), "data-key": "replay" }, "Replay");
  if (seat === null) {
    return [table.state === "finished" && !table.private && replay, run("Leave", "leave")];
  }
  if (table.state === "waiting") return whileWaiting(table);
  if (table.state === "playing") return whilePlaying(seat, offers);
  return [run("Rematch", "rematch", ".primary"), replay, run("Leave", "leave")];
}

/** @param {Wire.TableRow} table */
function whileWaiting({ game, seats }) {
  const present = seats.filter(({ kind }) => kind === "taken" || kind === "bot").length;
  return [
    present >= gameKind(game).seats[0] && run("Start now", "start", ".primary"),
    seats.some(({ kind }) => kind === "open") && run("Add a bot", "bot"),
    run("Leave", "leave"),
  ];
}

/**
 * @param {number} seat
 * @param {number[]} offers The seats that offer a draw.
 */
function whilePlaying(seat, offers) {
  const offered = offers.includes(seat);
  const draw = offered ? "Draw offered" : offers.length ? "Accept draw" : "Offer draw";
  const look = offers.length && !offered ? ".primary" : "";
  return [
    button(draw, () => command("draw"), look, { disabled: offered, "data-key": "draw" }),
    button("Resign", () => confirmThen("Resign this game?", "Resign", () => command("resign"))),
    button("Share", () =>
      dialog("Let others watch", () => invitationPanel(required(state.place?.invitation))),
    ),
  ];
}

/**
 * @param {string} label
 * @param {string} line
 * @param {".primary"} [look]
 */
function run(label, line, look) {
  return button(label, () => command(line), look);
}
