// A finished game, move by move.

import { History } from "../board/history.js";
import { h } from "../dom.js";
import { date } from "../format.js";
import { GameView } from "../parts/game-view.js";
import { loading } from "../parts/loading.js";
import { ask } from "../socket.js";
import { gameKind, state } from "../state.js";

/**
 * @param {AbortSignal} signal
 * @param {string} [id]
 */
export function replayScreen(signal, id) {
  return loading(".table", ask("replay", { id: Number(id) || 0 }), (recording) => {
    if (signal.aborted) return null;
    const { summary, game, download, extension, full_names } = recording;
    const { names, dropouts, result } = summary;
    const view = new GameView(summary.game, new History(game), names.length, () => {}, signal);
    const seat = Math.max(0, names.indexOf(state.me?.name ?? ""));
    const seats = names.map((name, index) => ({
      name,
      full_name: full_names[index],
      replaced: dropouts.includes(index),
    }));
    view.draw({ seats, seat, winners: result.winners });
    const facts = [`Game ${summary.id}`, date(summary.ended), summary.rated && "Rated"];
    return [
      h(".board-area", view.stage),
      h(
        "section.card.panel",
        h(
          "div",
          h("h1", gameKind(summary.game).title),
          h("p.muted", facts.filter(Boolean).join(" · ")),
        ),
        h("p.status", result.text),
        h(".middle", view.moves),
        download &&
          h(
            ".buttons",
            h(
              "a.button",
              { href: download, download: true },
              `Download ${extension?.toUpperCase()}`,
            ),
          ),
      ),
    ];
  });
}
