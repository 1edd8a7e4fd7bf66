// The player's turn and clock in their live game, for wherever its board is not in view.

import { h, setText } from "../dom.js";
import { clockFace, factLine } from "../format.js";
import { route } from "../router.js";
import { gamesDue, liveGame, myTurn, state, watch } from "../state.js";
import { secondsLeft } from "./clocks.js";

const TICK_MS = 250;

export function isLiveTurn() {
  const game = liveGame();
  return game?.table.number === state.place?.table ? !!game && myTurn() : !!game?.your_move;
}

/** It keeps time by itself. There is none while the board is in view, or the clock stands. */
export function liveClock() {
  const face = runningFace();
  return face !== null && h("span.live-clock", { role: "timer" }, face);
}

export function showTurnInTitle() {
  const draw = () => {
    const face = runningFace();
    const title = factLine([headline(face), state.hub?.name ?? "gamehub"]);
    if (document.title !== title) document.title = title;
    if (face === null) return;
    for (const clock of document.querySelectorAll(".live-clock")) setText(clock, face);
  };
  watch(["hub", "choices", "games", "challenges"], draw);
  setInterval(draw, TICK_MS);
}

/** @param {string | null} face */
function headline(face) {
  if (myTurn() || isLiveTurn()) return face === null ? "Your move" : `Your move (${face})`;
  const asked = state.challenges.received.at(-1);
  if (asked && !liveGame()) return `${asked.sender}'s ${asked.kind}`;
  return gamesDue().length > 0 && "Your move";
}

function runningFace() {
  const game = liveGame();
  if (!game || !isLiveTurn()) return null;
  const here = game.table.number === state.place?.table;
  const clocks = here ? state.clocks : game.clocks;
  if (!clocks || clocks.running === null || (here && !route()[0])) return null;
  return clockFace(secondsLeft(clocks, clocks.running));
}
