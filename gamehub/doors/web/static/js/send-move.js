// A move is played once, in the position that its player saw, or else not at all.

import { required } from "./assert.js";
import { movedOn } from "./refusal.js";
import { ask, Refusal } from "./socket.js";
import { state, watch } from "./state.js";

/**
 * For the table on show. The promise outlasts a lost link, a restart of the hub, and the pause after
 * that. It gives the history to which the move is added, since a new connection brings a new one.
 * @param {string} move
 */
export async function sendMove(move) {
  const { table, seat } = required(state.place);
  const game = state.table?.game_id;
  const seen = [...required(state.history).steps];
  const path = String(state.choices[move]);
  for (;;) {
    try {
      const { history } = state;
      await ask("move", { move, table, ply: seen.length });
      return history;
    } catch (refusal) {
      if (!(refusal instanceof Refusal && isTemporary(refusal))) throw refusal;
      await playableAgain();
      const history = state.table?.game_id === game && state.history;
      if (!history) throw refusal;
      const added = history.since(seen);
      if (added?.[0]?.seat === seat && String(added[0].path) === path) return history;
      if (added?.length !== 0) throw movedOn();
    }
  }
}

/** @param {Refusal} refusal */
function isTemporary({ cause }) {
  if (cause === "not_in_play") return Boolean(state.table?.paused);
  return cause === "offline" || cause === "unconfirmed";
}

/** Resolves when the link is back, and whatever game this tab is now at is here and not paused. */
function playableAgain() {
  const done = new AbortController();
  return new Promise((resolve) => {
    const check = () => {
      const complete = !state.place || state.history || state.table?.table.state === "waiting";
      if (!state.me) done.abort();
      else if (state.online && complete && !state.table?.paused) resolve(done.abort());
    };
    watch(["me", "online", "place", "table", "history"], check, done.signal);
  });
}
