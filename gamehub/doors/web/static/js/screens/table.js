// The table that we sit at, or watch.

import { required } from "../assert.js";
import { emblem, skinOf } from "../board/skins.js";
import { closest, fill, find, h, refresh } from "../dom.js";
import { count } from "../format.js";
import { GameView } from "../parts/game-view.js";
import { invitationPanel } from "../parts/invitations.js";
import { Plates } from "../parts/plates.js";
import { tableActions } from "../parts/table-actions.js";
import { tableFacts } from "../parts/tables.js";
import { ask } from "../socket.js";
import { gameKind, mySeat, myTurn, state, watch } from "../state.js";

/** @param {AbortSignal} signal */
export function tableScreen(signal) {
  const place = required(state.place);
  const { game } = required(state.table).table;
  const [stage, middle, facts] = [h(".board-area"), h(".middle"), h("p.muted")];
  const [status, actions] = [h("p.status", { role: "status" }), h(".buttons")];
  const waiting = new Plates(skinOf(game), signal);
  /** @type {GameView | null} */
  let view = null;

  fill(stage, h(".card.waiting", emblem(game), waiting.near, waiting.far));
  fill(middle, place.invitation && invitationPanel(place.invitation));

  function draw() {
    if (state.place !== place || !state.table) return;
    const { table, names, turn, result } = state.table;
    const { seats } = table;
    if (state.history && !view) {
      /** @param {string} move */
      const onMove = (move) => ask("move", { move });
      view = new GameView(game, state.history, seats.length, onMove, signal);
      fill(stage, view.stage);
      fill(middle, view.moves);
      if (mySeat() !== null) requestAnimationFrame(() => offerFocus(stage));
    }
    const { choices, lifted, clocks } = state;
    const shown = { seats: namedSeats(seats, names), turn, clocks, winners: result?.winners };
    if (view) view.draw({ ...shown, seat: mySeat(), choices, lifted });
    else waiting.draw({ seats, viewpoint: 0 });
    const text = statusText(state.table);
    if (status.textContent !== text) status.textContent = text;
    status.classList.toggle("urgent", myTurn() || Boolean(result));
    facts.textContent = describe(state.table);
    refresh(actions, tableActions(state.table));
  }

  watch(["table", "history", "choices", "lifted", "me"], draw, signal);
  const heading = h("div", h("h1", gameKind(game).title), facts);
  return h(".table", stage, h("section.card.panel", heading, status, middle, actions));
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
 * @param {Wire.SeatRow[]} seats
 * @param {string[]} names
 */
function namedSeats(seats, names) {
  return seats.map((seat, index) => ({ ...seat, name: seat.name || names[index] }));
}

/** @param {Wire.Events["table"]} message */
function describe({ table, rated, watchers }) {
  const facts = [`Table ${table.number}`, ...tableFacts(table), rated && "Rated"];
  return [...facts, watchers && count(watchers, "spectator")].filter(Boolean).join(" · ");
}

/** @param {Wire.Events["table"]} message */
function statusText({ table, turn, result, paused, draw_offers: offers }) {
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
  const offer = offers.length
    ? ` Draw offered by ${names(offers.map((n) => table.seats[n]))}.`
    : "";
  if (myTurn()) return `Your move.${offer}`;
  return turn === null ? "" : `${table.seats[turn].name} to move.${offer}`;
}
