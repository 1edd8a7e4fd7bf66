import { emblem } from "../board/skins.js";
import { h } from "../dom.js";
import { myGamesPanel } from "../parts/my-games.js";
import { newGameDialog } from "../parts/new-game.js";
import { peoplePanel } from "../parts/people.js";
import { tablesPanel } from "../parts/tables.js";
import { state } from "../state.js";

/** @param {AbortSignal} signal */
export function lobbyScreen(signal) {
  return h(
    ".lobby",
    myGamesPanel(signal),
    h("h1", "Pick a game"),
    h(".games", state.hub?.games.map(gameCard)),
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
    h("small.muted", `${game.seats.join(" or ")} players`),
  );
}
