// A finished game, move by move, with other moves to try.

import { compoundMoves, fetchGestures, NO_GESTURES } from "../board/gestures.js";
import { button, find, h, refresh, setText } from "../dom.js";
import { date, factLine } from "../format.js";
import { Analysis } from "../parts/analysis.js";
import { GameView } from "../parts/game-view.js";
import { loading } from "../parts/loading.js";
import { ask, on, Refusal } from "../socket.js";
import { gameKind, state } from "../state.js";

const HINT = "Make a move to try it.";
const OVER = "Step back to try other moves.";

/**
 * @param {AbortSignal} signal
 * @param {string} [id]
 */
export function replayScreen(signal, id = "") {
  const request = ask("replay", { id: /^\d{1,15}$/.test(id) ? Number(id) : 0 });
  return loading(".table.replay", request, (found) => !signal.aborted && replay(found, signal));
}

/**
 * @param {Wire.Recording} recording
 * @param {AbortSignal} signal
 */
function replay(recording, signal) {
  const { summary, full_names, engines, analysable } = recording;
  const { game, names, dropouts, result } = summary;
  const seat = Math.max(0, names.indexOf(state.me?.name ?? ""));
  const seats = names.map((name, index) => ({
    name,
    full_name: full_names[index],
    engine: engines[index],
    replaced: dropouts.includes(index),
  }));
  const analysis = new Analysis(recording, draw, signal);
  const view = new GameView(game, analysis.history, names.length, play, signal, { onStep: draw });
  const status = h("p.status", { role: "status" });
  const opinion = h(".opinion", { "aria-live": "polite" });
  const back = button("Back to replay", backToGame, ".primary");
  const download = downloadLink(recording, signal);
  let gestures = NO_GESTURES;

  /** @param {string} move */
  async function play(move) {
    const { shown } = view;
    const { history } = analysis;
    const unmoved = () => view.shown === shown && analysis.history === history;
    if (await analysis.play(shown, move, unmoved)) showPly(shown + 1);
  }

  function backToGame() {
    const ply = analysis.variation?.ply ?? view.shown;
    analysis.variation = null;
    showPly(ply);
    find(view.moves, ".moves")?.focus({ preventScroll: true });
  }

  /** @param {number} ply */
  function showPly(ply) {
    view.show(analysis.history);
    view.showPly(ply);
  }

  function draw() {
    if (signal.aborted) return;
    const { shown } = view;
    const { variation, history } = analysis;
    const next = analysable ? analysis.continuationsAt(shown) : undefined;
    const said = analysis.opinionAt(shown);
    const { cells } = history.after(shown);
    view.draw({
      seats,
      seat,
      winners: variation ? next?.outcome?.winners : result.winners,
      mover: next?.turn,
      choices: next?.choices,
      compound: next && compoundMoves(gestures, next.choices, cells),
      hint: typeof said === "object" && "path" in said ? said.path : [],
    });
    markTried(view, variation?.ply ?? Infinity);
    setText(status, variation ? describeVariation(names, next) : result.text);
    back.hidden = !variation;
    const askBot = () => analysis.askOpinion(view.shown);
    refresh(opinion, next?.outcome ? h("p.muted", OVER) : describeOpinion(said, askBot, play));
  }

  draw();
  if (analysable) {
    fetchGestures(game, names.length, signal).then((found) => {
      gestures = found;
      draw();
    });
  }
  const facts = [`Game ${summary.id}`, date(summary.ended), summary.rated && "Rated"];
  const heading = [h("h1", gameKind(game).title), h("p.muted", factLine(facts))];
  return [
    h(".board-area", view.stage),
    h(
      "section.card.panel",
      h(".heading", heading),
      h(".situation", h(".line", status, back)),
      h(".middle", view.moves),
      analysable && opinion,
      download && h(".buttons", download),
    ),
  ];
}

/**
 * A private game's link is signed for the player's login, which any `welcome` may have changed.
 * @param {Wire.Recording} recording
 * @param {AbortSignal} signal
 */
function downloadLink({ summary, download, extension }, signal) {
  if (!download) return null;
  const label = `Download ${extension?.toUpperCase()}`;
  const link = h("a.button", { href: download, download: true }, label);
  const renew = async () => {
    const renewed = await ask("replay", { id: summary.id }).catch(() => null);
    link.href = renewed?.download ?? link.href;
  };
  if (download.includes("?")) on("welcome", renew, signal);
  return link;
}

/**
 * @param {string[]} names
 * @param {Wire.Continuations} [next]
 */
function describeVariation(names, next) {
  if (!next?.outcome) return "Trying other moves.";
  const { winners, reason } = next.outcome;
  const who = winners.map((seat) => names[seat]).join(" and ");
  return `${who ? `${who} would win` : "It would be a draw"}: ${reason}.`;
}

/**
 * @param {ReturnType<Analysis["opinionAt"]>} said
 * @param {() => unknown} askBot
 * @param {(move: string) => unknown} play
 */
function describeOpinion(said, askBot, play) {
  const asking = button("Ask the bot", askBot);
  if (!said) return [h("p.grow.muted", HINT), asking];
  if (said === "thinking") return [h("p.grow.muted", "The bot is thinking…"), asking];
  if (said instanceof Refusal) return [h("p.grow.problem", said.message), asking];
  return [
    h("p.grow", "The bot would play ", h("strong", said.label), "."),
    // `refresh` keeps a button that looks the same, and with it the move that it plays.
    button("Try it", () => play(said.move), "", {
      "data-key": "Ask the bot",
      "data-move": said.move,
    }),
  ];
}

/**
 * @param {GameView} view
 * @param {number} from
 */
function markTried(view, from) {
  view.stage.classList.toggle("trying", from < Infinity);
  view.moves.querySelectorAll(".moves button").forEach((move, ply) => {
    move.classList.toggle("tried", ply >= from);
  });
}
