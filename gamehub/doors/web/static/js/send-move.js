// A move is played once, in the position that its player saw, or else not at all.

import { required } from "./assert.js";
import { ask, Refusal } from "./socket.js";
import { state, watch } from "./state.js";

/**
 * For the table on show. The promise outlasts a lost link, and a restart of the hub.
 * @param {string} move
 */
export async function sendMove(move) {
  const { table, seat } = required(state.place);
  const game = state.table?.game_id;
  const seen = [...required(state.history).steps];
  const path = String(state.choices[move]);
  for (;;) {
    try {
      return await ask("move", { move, table, ply: seen.length });
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      if (refusal.cause !== "offline" && refusal.cause !== "unconfirmed") throw refusal;
      await shownAgain();
      const steps = state.table?.game_id === game && state.history?.steps;
      if (!steps) throw refusal;
      const [next, sameGame] = [steps.at(seen.length), startsWith(steps, seen)];
      if (sameGame && next?.seat === seat && String(next.path) === path) return;
      if (next || !sameGame) {
        throw new Refusal("not_your_turn", "Your move was not played: the game had moved on.");
      }
    }
  }
}

/** Resolves when the link is back, and the hub has sent whatever game this tab is now at. */
function shownAgain() {
  const done = new AbortController();
  return new Promise((resolve) => {
    const check = () => {
      const complete = !state.place || state.history || state.table?.table.state === "waiting";
      if (!state.me) done.abort();
      else if (state.online && complete) resolve(done.abort());
    };
    watch(["me", "online", "place", "table", "history"], check, done.signal);
  });
}

/**
 * @param {Wire.Step[]} steps
 * @param {Wire.Step[]} start
 */
function startsWith(steps, start) {
  return start.every((step, index) => JSON.stringify(step) === JSON.stringify(steps[index]));
}
