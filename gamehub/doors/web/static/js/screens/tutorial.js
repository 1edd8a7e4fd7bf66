// A guided first game. The hub has worked out every position, choice and objection beforehand.

import { Board } from "../board/board.js";
import { History } from "../board/history.js";
import { skinOf } from "../board/skins.js";
import { button, fill, find, h } from "../dom.js";
import { chooseBotLevel } from "../parts/bot-level.js";
import { loading } from "../parts/loading.js";
import { newGameDialog } from "../parts/new-game.js";
import { Plates } from "../parts/plates.js";
import { fetchRulebook } from "../parts/rules.js";
import { goHome, link } from "../router.js";
import { gameKind, state } from "../state.js";
import { sleep } from "../timers.js";

const MOVE_MS = 650;
const NO_CHOICES = {};

/**
 * @param {AbortSignal} signal
 * @param {string} [key]
 */
export function tutorialScreen(signal, key = "") {
  const game = gameKind(key);
  if (!game.has_tutorial) return h("p.card.empty", "This hub has no such guided game.");
  return loading(
    ".tutorial",
    fetchRulebook(key),
    ({ tutorial }) => tutorial && !signal.aborted && new Lesson(game, tutorial, signal).elements,
  );
}

class Lesson {
  #kind;
  #tutorial;
  #signal;
  #history;
  #board;
  #plates;
  #progress = h("p.muted");
  #words = h(".words", { role: "status" });
  #actions = h(".buttons");
  #index = 0;
  #ply = 0;

  /**
   * @param {Wire.GameKind} kind
   * @param {Wire.Tutorial} tutorial
   * @param {AbortSignal} signal
   */
  constructor(kind, tutorial, signal) {
    const skin = skinOf(kind.key);
    this.#kind = kind;
    this.#tutorial = tutorial;
    this.#signal = signal;
    this.#history = new History(tutorial.game);
    this.#plates = new Plates(skin, signal);
    this.#board = new Board(skin, this.#history, (move) => this.#attempt(move), {
      onObstacle: (path) => this.#ask(path ? this.#task.objections[path.join()] : undefined),
      signal,
    });
    const { width, height } = this.#history;
    const looks = { "data-game": skin.key, vars: { aspect: width / height || 1 } };
    const heading = h("div", h("h1", `Learn ${kind.title}`), this.#progress);
    this.elements = [
      h(".stage", looks, this.#plates.far, this.#board.element, this.#plates.near),
      h("section.card.stack", heading, this.#words, this.#actions),
    ];
    this.#begin(0);
  }

  get #task() {
    return this.#tutorial.tasks[this.#index];
  }

  /** @param {number} index */
  async #begin(index) {
    this.#index = index;
    const { title, ply, choices, answer } = this.#task;
    this.#progress.textContent = `Step ${index + 1} of ${this.#tutorial.tasks.length}: ${title}`;
    fill(this.#words, h("p.muted", "Watch the board…"));
    fill(this.#actions);
    if (index === 0) this.#ply = 0;
    this.#draw();
    while (this.#ply < ply) {
      this.#ply++;
      this.#draw();
      await sleep(MOVE_MS);
      if (this.#signal.aborted) return;
    }
    this.#draw(choices, choices[answer]);
    this.#ask();
    if (document.activeElement === document.body) {
      const start = find(this.#board.element, `[data-cell="${choices[answer][0]}"]`);
      start?.focus({ preventScroll: true });
    }
  }

  /** @param {string} [problem] With the last try. */
  #ask(problem) {
    if (!this.#words.firstElementChild?.matches(".task")) {
      fill(this.#words, h("p.task", this.#task.text));
    }
    find(this.#words, ".warning")?.remove();
    if (problem) this.#words.append(h("p.warning", problem));
  }

  /** @param {string} move */
  #attempt(move) {
    const { answer, comment } = this.#task;
    if (move !== answer) return this.#ask("That is legal too, but try the marked move.");
    this.#ply++;
    this.#draw();
    fill(this.#words, h("p.comment", comment));
    const next = button("Next", () => this.#begin(this.#index + 1), ".primary");
    fill(this.#actions, this.#finished ? this.#waysOn() : next);
    find(this.#actions, ".primary")?.focus({ preventScroll: true });
  }

  get #finished() {
    return this.#ply > (this.#tutorial.tasks.at(-1)?.ply ?? 0);
  }

  #waysOn() {
    const play = () => {
      chooseBotLevel("easy");
      goHome();
      if (state.me) newGameDialog(this.#kind);
    };
    const { key, has_rules } = this.#kind;
    return [
      button("Play a real game", play, ".primary"),
      has_rules && h("a.button", { href: link("rules", key) }, "Read the rules"),
      button("Start again", () => this.#begin(0)),
    ];
  }

  /**
   * @param {Wire.Task["choices"]} choices
   * @param {number[]} [hint]
   */
  #draw(choices = NO_CHOICES, hint) {
    const { cells, scores, step } = this.#history.after(this.#ply);
    this.#board.draw({ cells, step, seat: 0, quarterTurns: 0, choices, lifted: null, hint });
    const seats = Array.from({ length: this.#tutorial.seats }, (_, seat) => ({
      name: seat ? "Opponent" : "You",
    }));
    this.#plates.draw({ seats, viewpoint: 0, scores, turn: hint ? 0 : null });
  }
}
