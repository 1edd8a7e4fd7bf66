// The table that we sit at, or watch.

import { required } from "../assert.js";
import { emblem, skinOf } from "../board/skins.js";
import { describePath } from "../board/speech.js";
import { tab } from "../credentials.js";
import { button, closest, fill, find, h, refresh, setText } from "../dom.js";
import { count, factLine } from "../format.js";
import { lowTime } from "../parts/clocks.js";
import { othersCountdown } from "../parts/countdown.js";
import { GameNotes } from "../parts/game-notes.js";
import { GameView } from "../parts/game-view.js";
import { heldSeats } from "../parts/held-seats.js";
import { invitationPanel, ownInvitationPanel } from "../parts/invitations.js";
import { moveBox } from "../parts/move-box.js";
import { notificationSwitch } from "../parts/notifications.js";
import { OwnMoves } from "../parts/own-moves.js";
import { asShown, catchUp } from "../parts/pacing.js";
import { Plates } from "../parts/plates.js";
import { rulesPanel } from "../parts/rules.js";
import { soundSwitch } from "../parts/sounds.js";
import { answers, tableActions } from "../parts/table-actions.js";
import { tableFacts } from "../parts/table-facts.js";
import { statusText } from "../parts/table-status.js";
import { verdict } from "../parts/verdict.js";
import { gameKind, isPlaying, isPlayingLive, mySeat, myTurn, state, watch } from "../state.js";
import { tournamentLine } from "../tournaments/table-line.js";

/** @import { History } from "../board/history.js" */

const BOARD_KEYS =
  "Arrows go from square to square, and Enter picks up or moves. " +
  "C reads the clocks, L the last move and B the board. M is for typing a move.";

/** @param {AbortSignal} signal */
export function tableScreen(signal) {
  const place = required(state.place);
  const { game, arranged } = required(state.table).table;
  const [stage, middle, facts] = [h(".board-area"), h(".middle"), h("p.muted")];
  const [status, actions] = [h("p.status", { role: "status" }), h(".buttons")];
  const [offer, premove] = [h(".buttons.answers"), h(".prompt.premove")];
  const [notes, rules] = [new GameNotes(signal), rulesPanel(gameKind(game))];
  const statusRow = h(".status-row", status, rules.opener);
  const ending = h(".ending");
  const situation = h(
    ".situation",
    ending,
    statusRow,
    offer,
    othersCountdown(signal),
    heldSeats(signal),
    premove,
    notes.element,
  );
  const waiting = new Plates(skinOf(game), signal);
  const ownLink = h("div");
  const own = new OwnMoves(skinOf(game), draw);
  const typing = moveBox((move) => {
    view?.showLatest();
    return own.play(move);
  }, signal);
  /** @type {GameView | null} */
  let view = null;

  fill(
    stage,
    h(".card.waiting", { "data-game": game }, emblem(game), waiting.near, waiting.far, ownLink),
  );
  fill(middle, !arranged && place.invitation && invitationPanel(place.invitation));

  /**
   * @param {History} history
   * @param {number} seats
   */
  function openView(history, seats) {
    const opened = new GameView(game, history, seats, (move) => own.play(move), signal, {
      onPremove: (path) => (path ? own.setPremove(path) : own.cancelPremove()),
      onObstacle: (path) => notes.explain(path),
      onSkip: catchUp,
    });
    fill(stage, opened.stage);
    fill(middle, opened.moves);
    scrollTo(0, 0); // On a phone, the waiting table's buttons are below the board's place.
    keepRotation(opened, place.table);
    opened.tools.append(h(".switches", soundSwitch(signal), notificationSwitch(signal)));
    find(stage, ".board")?.setAttribute("aria-description", skinOf(game).keys ?? BOARD_KEYS);
    if (mySeat() !== null) {
      own.load(game, seats, signal);
      requestAnimationFrame(() => offerFocus(stage));
    }
    return opened;
  }

  /**
   * @param {Wire.Events["table"]} message
   * @param {History} history
   */
  function drawGame(message, history) {
    const { table, turn, result } = message;
    own.settle(history);
    view ??= openView(history, table.seats.length);
    view.show(history);
    view.draw({
      seats: namedSeats(message),
      seat: mySeat(),
      turn,
      winners: result?.winners,
      live: !result,
      clocks: state.clocks,
      lowTime: lowTime(table.clock),
      lifted: state.lifted,
      backlog: state.backlog,
      ...own.facts(),
    });
    refresh(
      premove,
      own.premove && [
        h("span.grow", `Premove: ${describePath(own.premove, history.width)}`),
        button("Cancel", () => own.cancelPremove(), "", { "aria-label": "Cancel premove" }),
      ],
    );
  }

  function draw() {
    if (signal.aborted || state.place !== place || !state.table) return;
    if (view && !state.history) return; // A new connection has yet to bring the game.
    const shown = asShown(state.table);
    const { table } = shown;
    const token = state.ownInvitation;
    refresh(ownLink, token !== null && token === place.invitation && ownInvitationPanel(token));
    if (state.history) drawGame(shown, state.history);
    else waiting.draw({ seats: table.seats, viewpoint: 0 });
    setText(status, statusText(shown, own.slow));
    status.classList.toggle("urgent", myTurn() && !own.slow && !state.backlog);
    facts.textContent = describe(state.table);
    stage.classList.toggle("own-live-game", isPlayingLive());
    typing.hidden = !view || mySeat() === null;
    refresh(ending, verdict(shown));
    refresh(offer, answers(state.table));
    actions.classList.toggle("in-play", isPlaying());
    refresh(actions, tableActions(state.table));
  }

  watch(
    [
      "table",
      "history",
      "backlog",
      "choices",
      "lifted",
      "online",
      "declined",
      "me",
      "games",
      "ownInvitation",
      "challenges",
    ],
    draw,
    signal,
  );
  const heading = h(".heading", h("h1", gameKind(game).title), facts);
  const tournament = place.tournament && tournamentLine(place.tournament, signal);
  const panel = h("section.card.panel", heading, tournament, situation, middle, typing, actions);
  return h(".table", stage, panel, rules.panel);
}

/**
 * A board that has been turned stays so through a reload.
 * @param {GameView} view
 * @param {number} table
 */
function keepRotation(view, table) {
  if (tab.turned?.table === table) view.rotations = tab.turned.rotations;
  view.onRotate = () => {
    tab.turned = { table, rotations: view.rotations };
  };
}

/**
 * The board takes the keyboard when a game starts, unless the player is in the midst of typing.
 * @param {Element} stage
 */
function offerFocus(stage) {
  if (!closest(document.activeElement, ".chat")) {
    const start = find(stage, '.board [tabindex="0"]') ?? find(stage, ".board");
    start?.focus({ preventScroll: true });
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
function describe({ table, watchers }) {
  const facts = [`Table ${table.number}`, ...tableFacts(table)];
  return factLine([...facts, watchers && count(watchers, "spectator")]);
}
