// Between a tournament and its tables: being brought to one's board, and going back afterwards.

import { button } from "../dom.js";
import { link, route } from "../router.js";
import { command, on, Refusal } from "../socket.js";
import { state, watch } from "../state.js";

/** Whether this tab stays as it is when a round starts. */
let pinned = false;

/** @param {boolean} stays */
export function pinScreen(stays) {
  pinned = stays;
}

export function followPairings() {
  /** The board that this tab was last brought to, so that it may look elsewhere afterwards. */
  let brought = "";
  /** @type {Wire.TournamentGame | undefined} */
  let last;
  on("arrived", ({ tournament }) => {
    last = tournament;
  });
  on("left", ({ reason }) => {
    if (reason === "stepped_away") last = undefined;
  });
  watch(["place", "table"], () => {
    const { place, table } = state;
    if (!place && last) {
      // Its table has closed, perhaps for a forfeit.
      if (state.me && !route()[0]) location.hash = link("tournament", last.number);
      [last, brought] = [undefined, ""];
    }
    if (!place?.tournament || place.seat === null || !table || table.result) return;
    const { number, round, board } = place.tournament;
    if (brought === `${number} ${round} ${board}`) return;
    brought = `${number} ${round} ${board}`;
    if (pinned) return;
    for (const open of document.querySelectorAll("dialog")) open.close();
    if (route()[0]) location.hash = link();
  });
}

/**
 * In place of Rematch and Leave.
 * @param {Wire.TournamentGame} game
 * @param {number} table Named, since the next round may have seated the player elsewhere by now.
 */
export function backToTournament({ number }, table) {
  const back = async () => {
    location.hash = link("tournament", number);
    try {
      await command(`leave ${table}`);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal; // Otherwise it is left already.
    }
  };
  return button("Back to tournament", back, ".primary");
}
