// What happens at the table, for the ear: sounds, and words for a screen reader. They go on while
// the tab shows another screen.

import { required } from "../assert.js";
import { skinOf } from "../board/skins.js";
import { describeLastMove, sideName } from "../board/speech.js";
import { on } from "../socket.js";
import { mySeat, state, watch } from "../state.js";
import { announce } from "./announcer.js";
import { lowTime, secondsLeft, spokenTime } from "./clocks.js";
import { paceMoves } from "./pacing.js";
import { playMoveSound, playSound } from "./sounds.js";

export function alertToPlay() {
  on("game", onGame);
  on("moved", announceMove);
  paceMoves(soundMove);
  watchTable();
  watchOwnClock();
  watchMissedMoves();
}

/** @param {Wire.Events["game"]} game */
function onGame({ steps }) {
  const [seat, { table, names }] = [mySeat(), required(state.table)];
  if (seat === null || steps.length || table.state !== "playing") return;
  const side = sideName(skinOf(table.game), seat) ?? `seat ${seat + 1}`;
  const team = skinOf(table.game).teams?.find((each) => each.includes(seat)) ?? [seat];
  const partners = team.filter((other) => other !== seat).map((other) => ` with ${names[other]}`);
  const others = names.filter((_, other) => !team.includes(other)).join(", ");
  playSound("start");
  announce(`The game begins. You play ${side}${partners.join("")}, against ${others}.`);
}

/** @param {number} ply */
function soundMove(ply) {
  const [history, { table }] = [required(state.history), required(state.table)];
  const step = history.steps[ply - 1];
  if (skinOf(table.game).gains?.(step, history.after(ply).cells)) playSound("capture");
  // One's own was heard as it was made.
  else if (step.seat !== mySeat()) playMoveSound(step, history.after(ply - 1).cells);
}

function announceMove() {
  const [history, { table, names }] = [required(state.history), required(state.table)];
  announce(describeLastMove(skinOf(table.game), history, names));
}

/** A new connection brings the whole game, and no `moved` for what was played meanwhile. */
function watchMissedMoves() {
  /** @type {{number: number, steps: Wire.Step[]} | null} Each `moved` adds to these steps. */
  let known = null;
  on("game", () => {
    const [history, { table }] = [required(state.history), required(state.table)];
    const missed = known?.number === table.number ? history.since(known.steps) : null;
    known = { number: table.number, steps: history.steps };
    const last = missed?.at(-1);
    if (!last) return;
    if (last.seat !== mySeat()) playMoveSound(last, history.after(history.steps.length - 1).cells);
    announceMove();
  });
}

function watchTable() {
  /** @type {Wire.Events["table"] | null} */
  let before = null;
  watch(["table"], () => {
    const now = state.table;
    if (now && before?.table.number === now.table.number) {
      if (now.result && !before.result) playSound("end");
      else if (questions(now) > questions(before)) playSound("offer");
    }
    before = now;
  });
}

/**
 * How many offers await our answer.
 * @param {Wire.Events["table"]} message
 */
function questions({ draw_offers: offers, takeback = [] }) {
  const seat = mySeat();
  if (seat === null) return 0;
  return [offers, takeback].filter((agreed) => agreed.length && !agreed.includes(seat)).length;
}

function watchOwnClock() {
  /** @type {number | undefined} */
  let timer;
  /** @type {number | null} An increment can lift a clock over the line at every move. */
  let warnedAt = null;
  watch(["clocks"], () => {
    clearTimeout(timer);
    const [{ clocks, table: message }, seat] = [state, mySeat()];
    if (!clocks || !message || message.result || seat === null) return;
    const { number, clock } = message.table;
    const margin = secondsLeft(clocks, seat) - lowTime(clock);
    if (margin > lowTime(clock)) warnedAt = null;
    if (clocks.running !== seat || warnedAt === number) return;
    const warn = () => {
      warnedAt = number;
      playSound("lowTime");
      announce(`Low time: ${spokenTime(Math.round(secondsLeft(clocks, seat)))} left.`);
    };
    timer = setTimeout(warn, margin * 1000);
  });
}
