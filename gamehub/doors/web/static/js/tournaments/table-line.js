// At a tournament's table: its round and board, or an arena's time and the player's place.

import { h, refresh, setText } from "../dom.js";
import { factLine, wholeSeconds } from "../format.js";
import { link } from "../router.js";
import { ask, on, Refusal } from "../socket.js";
import { liveGame, state, watch } from "../state.js";
import { every } from "../timers.js";
import { ownEntry } from "./actions.js";
import { proposalNotice } from "./proposals.js";
import { ordinal } from "./wording.js";

const [TICK_MS, POLL_MS] = [500, 15_000];
/** In a large field the standings are recounted a little after a game. */
const RECOUNT_MS = 2500;

/**
 * @param {Wire.TournamentGame} game
 * @param {AbortSignal} signal
 */
export function tournamentLine({ number, name, round, board }, signal) {
  const line = h(
    "p.tournament-line",
    h("a", { href: link("tournament", number) }, h("bdi", name)),
    round ? h("span", `Round ${round}, board ${board}`) : arenaLine(number, signal),
  );
  return [line, proposalLine(number, round ? `${round}.${board}` : String(board), signal)];
}

/**
 * The notices above the screen are hidden during a game, so this board's proposal is shown here.
 * @param {number} number
 * @param {string} label
 * @param {AbortSignal} signal
 */
function proposalLine(number, label, signal) {
  const element = h(".proposal-line", { "aria-live": "polite" });
  const draw = () => {
    const proposal = ownEntry(number)?.proposals.find(
      (each) => each.label === label && each.moves === state.history?.steps.length,
    );
    refresh(element, liveGame() && proposal && proposalNotice(number, proposal));
    element.hidden = !element.childElementCount;
  };
  watch(["entries", "games", "history"], draw, signal);
  return element;
}

/**
 * It asks now and then, since following would send every player each change of the standings.
 * @param {number} number
 * @param {AbortSignal} signal
 */
function arenaLine(number, signal) {
  const element = h("span", "Arena");
  /** @type {Wire.Placing | undefined} */
  let placing;
  let seen = 0;
  /** @type {number | undefined} */
  let polling;

  function draw() {
    if (!placing) return;
    const { place, players, paused, seconds_left: left } = placing;
    const seconds = (left ?? 0) - (performance.now() - seen) / 1000;
    const time = seconds > 0 ? `${wholeSeconds(seconds)} left` : "Time is up";
    const facts = [place && `${ordinal(place)} of ${players}`, paused ? "Paused" : time];
    setText(element, factLine(facts));
  }

  /** @param {number} delay */
  function pollIn(delay) {
    clearTimeout(polling);
    if (!signal.aborted) polling = setTimeout(poll, delay);
  }

  async function poll() {
    try {
      placing = await ask("placing", { number });
      seen = performance.now();
      draw();
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
    }
    pollIn(POLL_MS);
  }

  every(TICK_MS, draw, signal);
  on("ended", () => pollIn(RECOUNT_MS), signal);
  signal.addEventListener("abort", () => clearTimeout(polling));
  poll();
  return element;
}
