// The table that we sit at, or watch.

import { required } from "../assert.js";
import { emblem, skinOf } from "../board/skins.js";
import { closest, fill, find, h, refresh } from "../dom.js";
import { count } from "../format.js";
import { othersCountdown } from "../parts/countdown.js";
import { GameView } from "../parts/game-view.js";
import { invitationPanel, ownInvitationPanel } from "../parts/invitations.js";
import { Plates } from "../parts/plates.js";
import { tableActions } from "../parts/table-actions.js";
import { tableFacts } from "../parts/tables.js";
import { ask } from "../socket.js";
import { gameKind, mySeat, myTurn, state, watch } from "../state.js";

/** @import { History } from "../board/history.js" */

/** @param {AbortSignal} signal */
export function tableScreen(signal) {
  const place = required(state.place);
  const { game, number } = required(state.table).table;
  const [stage, middle, facts] = [h(".board-area"), h(".middle"), h("p.muted")];
  const [status, actions] = [h("p.status", { role: "status" }), h(".buttons")];
  const waiting = new Plates(skinOf(game), signal);
  const ownLink = h("div");
  /** @type {{history: History, view: GameView, stop: AbortController} | null} */
  let showing = null;

  signal.addEventListener("abort", () => showing?.stop.abort());
  fill(stage, h(".card.waiting", emblem(game), waiting.near, waiting.far, ownLink));
  fill(middle, place.invitation && invitationPanel(place.invitation));

  /**
   * A takeback replaces the history, and so the view.
   * @param {History} history
   * @param {number} seats
   */
  function viewOf(history, seats) {
    if (showing?.history === history) return showing.view;
    showing?.stop.abort();
    const stop = new AbortController();
    /** @param {string} move */
    const onMove = (move) => ask("move", { move, table: number });
    const view = new GameView(game, history, seats, onMove, stop.signal);
    showing = { history, view, stop };
    fill(stage, view.stage);
    fill(middle, view.moves);
    if (mySeat() !== null) requestAnimationFrame(() => offerFocus(stage));
    return view;
  }

  function draw() {
    if (state.place !== place || !state.table) return;
    const { table, turn, result } = state.table;
    const { seats } = table;
    const view = state.history && viewOf(state.history, seats.length);
    const token = state.ownInvitation;
    refresh(ownLink, token !== null && token === place.invitation && ownInvitationPanel(token));
    const { choices, lifted, clocks } = state;
    const shown = { seats: namedSeats(state.table), turn, clocks, winners: result?.winners };
    if (view) view.draw({ ...shown, seat: mySeat(), choices, lifted });
    else waiting.draw({ seats, viewpoint: 0 });
    const text = statusText(state.table);
    if (status.textContent !== text) status.textContent = text;
    status.classList.toggle("urgent", myTurn() || Boolean(result));
    facts.textContent = describe(state.table);
    refresh(actions, tableActions(state.table));
  }

  watch(
    ["table", "history", "choices", "lifted", "declined", "me", "games", "ownInvitation"],
    draw,
    signal,
  );
  const heading = h("div", h("h1", gameKind(game).title), facts);
  const panel = h("section.card.panel", heading, status, othersCountdown(signal), middle, actions);
  return h(".table", stage, panel);
}

/**
 * The board takes the keyboard when a game starts, unless the player is in the midst of typing.
 * @param {Element} stage
 */
function offerFocus(stage) {
  if (!closest(document.activeElement, ".chat")) {
    find(stage, '.cell[tabindex="0"]')?.focus({ preventScroll: true });
  }
}

/**
 * Once a game has begun its players keep their names on the board, even if they leave.
 * @param {Wire.Events["table"]} message
 */
function namedSeats({ table, names, dropouts = [] }) {
  return table.seats.map((seat, index) => {
    const replaced = dropouts.includes(index);
    return { ...seat, name: replaced ? names[index] : seat.name || names[index], replaced };
  });
}

/** @param {Wire.Events["table"]} message */
function describe({ table, rated, watchers }) {
  const facts = [`Table ${table.number}`, ...tableFacts(table), rated && "Rated"];
  return [...facts, watchers && count(watchers, "spectator")].filter(Boolean).join(" · ");
}

/** @param {Wire.Events["table"]} message */
function statusText(message) {
  const { table, turn, result, paused, draw_offers: offers, takeback = [] } = message;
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
    myTurn() ? "Your move." : turn === null ? "…" : `${mover(message, turn)} to move.`,
    offers.length && `Draw offered by ${who(offers)}.`,
    takeback.length && `Takeback asked by ${who(takeback)}.`,
    state.declined,
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Wire.Events["table"]} message
 * @param {number} seat
 */
function mover({ table, names, dropouts }, seat) {
  return dropouts?.includes(seat) ? `The bot in ${names[seat]}'s seat` : table.seats[seat].name;
}
