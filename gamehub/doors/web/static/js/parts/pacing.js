// Bots answer at once, so where several moves come together they are shown one at a time.

import { required } from "../assert.js";
import { skinOf } from "../board/skins.js";
import { on } from "../socket.js";
import { mySeat, state, update } from "../state.js";
import { lowTime, secondsLeft } from "./clocks.js";

const MAX_BACKLOG = 16;
/** The share of each pause that is kept while it costs the player time. */
const ON_THE_CLOCK = 0.5;

/** @type {number | undefined} */
let timer;

/** @param {(ply: number) => void} onShown Told how many moves are then on show. */
export function paceMoves(onShown) {
  function showNext() {
    timer = undefined;
    const { history, table, backlog } = state;
    if (!history || !table || !backlog) return;
    update({ backlog: mustSkip() ? 0 : backlog - 1 });
    const ply = history.steps.length - state.backlog;
    onShown(ply);
    const { step, cells } = history.after(ply);
    const pause = skinOf(table.table.game).pause?.(required(step), cells);
    if (pause) timer = setTimeout(showNext, pause * (ownTimeLeft() < Infinity ? ON_THE_CLOCK : 1));
  }

  on("game", catchUp);
  on("moved", ({ step }) => {
    if (step.seat === mySeat()) catchUp();
    update({ backlog: state.backlog + 1 });
    if (timer === undefined || mustSkip()) {
      clearTimeout(timer);
      showNext();
    }
  });
}

export function catchUp() {
  clearTimeout(timer);
  timer = undefined;
  update({ backlog: 0 });
}

/**
 * The table as it was at the move on show.
 * @param {Wire.Events["table"]} message
 * @returns {Wire.Events["table"]}
 */
export function asShown(message) {
  const next = state.backlog > 0 && state.history?.steps.at(-state.backlog);
  return next ? { ...message, turn: next.seat < 0 ? null : next.seat, result: null } : message;
}

function mustSkip() {
  const short = ownTimeLeft() < lowTime(state.table?.table.clock ?? null);
  return short || document.hidden || state.backlog > MAX_BACKLOG;
}

/** Infinite unless the player has a clock in a live game. */
function ownTimeLeft() {
  const [{ clocks, table }, seat] = [state, mySeat()];
  const timed = clocks && seat !== null && !table?.table.clock?.correspondence;
  return timed ? secondsLeft(clocks, seat) : Infinity;
}
