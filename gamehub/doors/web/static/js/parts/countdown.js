// The time within which a player must move, or else the game ends.

import { fill, h, setText } from "../dom.js";
import { on } from "../socket.js";
import { hasBegun, liveGame, mySeat, state, watch } from "../state.js";
import { countdownFace } from "./clocks.js";
import { go } from "./my-games.js";
import { toast } from "./toasts.js";

/** @import { Countdown } from "../state.js" */

const TICK_MS = 200;

/** One's own. It is for the header, where it is seen on any screen and never shifts the board. */
export function ownCountdown() {
  let closeToast = () => {};
  // Away from the table there is no `table` message, only the hub's sentence.
  on("info", ({ topic, text }) => {
    const number = liveGame()?.table.number;
    if (topic !== "countdown" || number === undefined || number === state.place?.table) return;
    closeToast = toast(text, { label: "Back to the game", run: () => go(number) });
  });
  on("arrived", () => closeToast());
  on("ended", () => closeToast());
  return countdownLine(true);
}

/** @param {AbortSignal} signal */
export function othersCountdown(signal) {
  return countdownLine(false, signal);
}

/**
 * @param {boolean} own
 * @param {AbortSignal} [signal]
 */
function countdownLine(own, signal) {
  // A screen reader announces the sentence once, and not each second.
  const [sentence, face] = [h("span", { role: "alert" }), h("strong", { role: "timer" })];
  const element = h(own ? "p.countdown.own" : "p.countdown", face, sentence);
  /** @type {number | undefined} */
  let ticking;
  function draw() {
    const { countdown } = state;
    clearInterval(ticking);
    element.hidden = !countdown || (countdown.seat === mySeat()) !== own;
    if (!countdown || element.hidden) return;
    const tick = () => setText(face, countdownFace(countdown.deadline));
    const [demand, penalty] = describe(countdown, own);
    if (sentence.textContent !== demand + penalty) fill(sentence, demand, h("span", penalty));
    ticking = setInterval(tick, TICK_MS);
    tick();
  }
  signal?.addEventListener("abort", () => clearInterval(ticking));
  watch(["countdown", "history"], draw, signal);
  return element;
}

/**
 * @param {Countdown} countdown
 * @param {boolean} own
 */
function describe({ seat, reason }, own) {
  const who = own ? "You" : state.table?.names[seat];
  if (state.table?.table.arranged && !hasBegun()) {
    return own ? ["Move, or forfeit", " this game."] : [`${who} must move`, ", or forfeit."];
  }
  const loses = reason === "abandonment" && hasBegun();
  return [`${who} must move`, `, or ${loses ? "lose" : "the game is aborted"}.`];
}
