// For how much longer the seat of each player who is away is held.

import { h, refresh, setText } from "../dom.js";
import { state, watch } from "../state.js";
import { countdownFace } from "./clocks.js";

const TICK_MS = 200;

/** @param {AbortSignal} signal */
export function heldSeats(signal) {
  const element = h(".held-seats");
  /** @type {number | undefined} */
  let ticking;
  function draw() {
    const { holds, table: message } = state;
    const faces = holds.map(() => h("strong", { role: "timer" }));
    const tick = () => {
      for (const [index, hold] of holds.entries())
        setText(faces[index], countdownFace(hold.deadline));
    };
    const lines = holds.map(({ seat }, index) => {
      const name = message?.table.seats[seat].name;
      return h("p.countdown", faces[index], h("span", `left for ${name} to come back.`));
    });
    refresh(element, lines);
    clearInterval(ticking);
    if (holds.length) ticking = setInterval(tick, TICK_MS);
    tick();
  }
  signal.addEventListener("abort", () => clearInterval(ticking));
  watch(["holds"], draw, signal);
  return element;
}
