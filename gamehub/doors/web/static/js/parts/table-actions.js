// What can be done at a table just now.

import { required } from "../assert.js";
import { button, h } from "../dom.js";
import { link } from "../router.js";
import { command } from "../socket.js";
import { gameKind, gamesDue, mySeat, myTurn, state } from "../state.js";
import { confirmThen, dialog } from "./dialog.js";
import { invitationPanel } from "./invitations.js";
import { go } from "./my-games.js";

/** @param {Wire.Events["table"]} message */
export function tableActions(message) {
  const { table, game_id: id } = message;
  const seat = mySeat();
  const replay =
    id !== null && h("a.button", { href: link("game", id), "data-key": "replay" }, "Replay");
  if (seat === null) {
    return [table.state === "finished" && !table.private && replay, run("Leave", "leave")];
  }
  if (table.state === "waiting") return [whileWaiting(table), elsewhere(table)];
  if (table.state === "playing") return [whilePlaying(seat, message), elsewhere(table)];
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
 * @param {Wire.Events["table"]} message
 */
function whilePlaying(seat, { table, rated, draw_offers: offers, takeback = [] }) {
  const hasMoved = state.history?.steps.some((step) => step.seat === seat);
  const resign = () => command(`resign ${table.number}`);
  return [
    proposal("draw", seat, offers, ["Offer draw", "Draw offered", "Accept draw"]),
    !rated &&
      (hasMoved || takeback.length > 0) &&
      proposal("takeback", seat, takeback, ["Take back", "Takeback asked", "Allow takeback"]),
    button("Resign", () => confirmThen("Resign this game?", "Resign", resign)),
    button("Share", () =>
      dialog("Let others watch", () => invitationPanel(required(state.place?.invitation))),
    ),
  ];
}

/**
 * A button for something to which all must agree.
 * @param {string} line The command, both to ask and to agree.
 * @param {number} seat
 * @param {number[]} agreed
 * @param {[ask: string, asked: string, agree: string]} labels
 */
function proposal(line, seat, agreed, [ask, asked, agree]) {
  const disabled = agreed.includes(seat);
  const answering = agreed.length > 0 && !disabled;
  const label = disabled ? asked : answering ? agree : ask;
  const look = answering ? ".primary" : "";
  return button(label, () => command(line), look, { disabled, "data-key": line });
}

/**
 * Ways on from a correspondence game, which goes on without its player.
 * @param {Wire.TableRow} table
 */
function elsewhere({ number, clock }) {
  const next = () => gamesDue().find(({ table }) => table.number !== number);
  const goOn = () => go(next()?.table.number ?? null);
  return (
    Boolean(clock?.correspondence) && [
      button("Back to the lobby", () => go(null)),
      next() && button("Next game", goOn, myTurn() ? "" : ".primary"),
    ]
  );
}

/**
 * @param {string} label
 * @param {string} line
 * @param {".primary"} [look]
 */
function run(label, line, look) {
  return button(label, () => command(line), look);
}
