// How the table stands, in a sentence or two.

import { count } from "../format.js";
import { myTurn, state } from "../state.js";

/**
 * @param {Wire.Events["table"]} message
 * @param {boolean} sending Our move is on its way.
 */
export function statusText(message, sending) {
  const { table, result, paused, draw_offers: offers, takeback = [] } = message;
  /** @param {Wire.SeatRow[]} seats */
  const names = (seats) => seats.map(({ name }) => name).join(" and ");
  const awaited = names(table.seats.filter(({ kind }) => kind === "reserved"));
  const open = table.seats.filter(({ kind }) => kind === "open").length;
  if (result) return result.text;
  if (table.state === "waiting") {
    if (open) return `Waiting for ${count(open, "player")}…`;
    return awaited ? `Waiting for ${awaited}…` : "Ready to start.";
  }
  if (paused && awaited) return `Paused until ${awaited} can return.`;
  /** @param {number[]} seats */
  const who = (seats) => names(seats.map((seat) => table.seats[seat]));
  const sentences = [
    sending ? "Sending the move…" : whoseTurn(message),
    offers.length && `Draw offered by ${who(offers)}.`,
    takeback.length && `Takeback asked by ${who(takeback)}.`,
    state.declined,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Wire.Events["table"]} message */
function whoseTurn({ table, names, dropouts, turn }) {
  if (!state.online) return "Reconnecting…";
  if (myTurn() && !state.backlog) return "Your move.";
  if (turn === null) return "…";
  if (table.seats[turn].away) return `${table.seats[turn].name} is away.`;
  const replaced = dropouts?.includes(turn);
  return `${replaced ? `The bot in ${names[turn]}'s seat` : table.seats[turn].name} to move.`;
}
