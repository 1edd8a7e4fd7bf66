import { emblem } from "../board/skins.js";
import { h } from "../dom.js";
import { learningOffers } from "../parts/learning-links.js";
import { myGamesPanel } from "../parts/my-games.js";
import { newGameDialog } from "../parts/new-game.js";
import { quickPairing, seekPanel } from "../parts/pairing.js";
import { peoplePanel } from "../parts/people.js";
import { tablesPanel } from "../parts/table-list.js";
import { state } from "../state.js";
import { tournamentsPanel } from "../tournaments/lists.js";

/** @param {AbortSignal} signal */
export function lobbyScreen(signal) {
  return h(
    ".lobby",
    seekPanel(signal),
    myGamesPanel(signal),
    h("h1", "Pick a game"),
    h(".games", state.hub?.games.map(gameCard)),
    learningOffers(),
    quickPairing(),
    tournamentsPanel(signal),
    h(".lists", tablesPanel(signal), peoplePanel(signal)),
  );
}

/** @param {Wire.GameKind} game */
function gameCard(game) {
  return h(
    "button.game",
    { onclick: () => newGameDialog(game), title: game.description },
    emblem(game.key),
    h("strong", game.title),
    h("small.muted", `${game.seats.join(", ").replace(/, (?=\d+$)/, " or ")} players`),
  );
}
