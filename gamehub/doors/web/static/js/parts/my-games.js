// The player's unfinished games, and going between them.

import { emblem } from "../board/skins.js";
import { button, h, refresh } from "../dom.js";
import { timeLeft } from "../format.js";
import { link } from "../router.js";
import { ask } from "../socket.js";
import { gameKind, isOwnChallenge, isSeek, liveGame, shownTable, state, watch } from "../state.js";
import { every } from "../timers.js";
import { isLiveTurn, liveClock } from "./live-turn.js";
import { tableFacts } from "./table-facts.js";

/** @import { OwnGame } from "../state.js" */

const TICK_MS = 30_000;

/** @param {number | null} table Null is the lobby. No seat is given up. */
export async function go(table) {
  if (table !== shownTable()) await ask("go", { table });
  location.hash = link();
}

/** @param {AbortSignal} signal */
export function myGamesPanel(signal) {
  const list = h("ul.rows");
  const panel = h("section.card.my-games", h("h2", "Your games"), list);
  const draw = () => {
    const live = liveGame();
    const others = state.games.filter(
      (game) => game !== live && !isSeek(game.table) && !isOwnChallenge(game.table),
    );
    panel.hidden = !live && !others.length;
    const status = isLiveTurn() ? "Your move" : "Their move";
    refresh(list, live && row(live, status, isLiveTurn(), liveClock()), others.map(rowByTurn));
  };
  every(TICK_MS, draw, signal);
  watch(["games"], draw, signal);
  return panel;
}

/** @param {OwnGame} game */
function rowByTurn(game) {
  if (game.table.state === "waiting") return row(game, "Not begun", false);
  return row(game, game.your_move ? "Your move" : "Their move", game.your_move);
}

/**
 * @param {OwnGame} game
 * @param {string} status
 * @param {boolean} due
 * @param {Dom.Child} [clock]
 */
function row({ table, deadline }, status, due, clock) {
  const { number, game, seats } = table;
  const others = seats.map(({ name }) => name).filter((name) => name && name !== state.me?.name);
  const { title } = gameKind(game);
  const left = deadline !== null && `${timeLeft((deadline - Date.now()) / 1000)} left`;
  return h(
    "li",
    emblem(game),
    h(
      ".grow",
      h("strong", others.length ? `${title} with ${others.join(", ")}` : title),
      h("p.muted", [`#${number}`, ...tableFacts(table)].join(" · ")),
    ),
    h(".turn", h(due ? "span.tag.due" : "span.tag", status), clock, left && h("small.muted", left)),
    button(due ? "Play" : "Open", () => go(number), due ? ".primary" : "", {
      "data-key": `game ${number}`,
      "aria-label": `${due ? "Play at" : "Open"} table ${number}`,
    }),
  );
}
