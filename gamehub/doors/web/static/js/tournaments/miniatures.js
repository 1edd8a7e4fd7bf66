// A round's boards in miniature. The hub sends positions, so a move is known by what has changed.

import { Board } from "../board/board.js";
import { skinOf } from "../board/skins.js";
import { fill, h, refresh, setText, setVars } from "../dom.js";
import { clockFace } from "../format.js";
import { secondsLeft } from "../parts/clocks.js";
import { every } from "../timers.js";
import { awaitedNote, stateOf, tickForfeits } from "./board-state.js";
import { isOwn, openBoard } from "./pairings.js";
import { boardNumber, OUTCOMES, resultInWords } from "./wording.js";

/** @import { Skin } from "../board/skins.js" */
/** @import { Clocks } from "../state.js" */
/** @import { Feed } from "./feed.js" */

const TICK_MS = 500;

export class Miniatures {
  element = h(".miniatures");
  /** Width over height. Until a game is seen, a board is taken to be square. */
  aspect = 1;
  /** @type {Map<string, Miniature>} By label. */
  #shown = new Map();
  #feed;
  #tickForfeits;

  /**
   * @param {Feed} feed
   * @param {AbortSignal} signal
   */
  constructor(feed, signal) {
    this.#feed = feed;
    this.#tickForfeits = tickForfeits(this.element, feed, signal);
    every(TICK_MS, () => this.#tick(), signal);
  }

  draw() {
    const { overview, miniatures } = this.#feed;
    if (!overview || !miniatures) return;
    const [skin, before] = [skinOf(overview.summary.game), this.#shown];
    this.#shown = new Map();
    for (const { pairing, position } of miniatures.boards) {
      const miniature = before.get(pairing.label) ?? new Miniature(skin);
      miniature.draw(pairing, position, this.#feed.localTime(position?.at ?? 0));
      this.#shown.set(pairing.label, miniature);
      if (position?.board.cells.length) this.aspect = position.board.width / position.board.height;
    }
    setVars(this.element, { aspect: this.aspect });
    if ([...before.keys()].join() !== [...this.#shown.keys()].join()) {
      fill(
        this.element,
        [...this.#shown.values()].map(({ element }) => element),
      );
    }
    this.#tick();
    this.#tickForfeits();
  }

  #tick() {
    for (const miniature of this.#shown.values()) miniature.tick();
  }
}

class Miniature {
  #names = [h("span.name"), h("span.name")];
  #scores = [h("span.muted"), h("span.muted")];
  #faces = [h("span.face"), h("span.face")];
  #stage = h(".vacant");
  #notes = h(".board-notes");
  #opener = h("button.opener", { type: "button" });
  #skin;
  /** @type {Board | null} */
  #board = null;
  /** @type {string[]} */
  #cells = [];
  /** @type {Clocks | null} */
  #clocks = null;

  /** @param {Skin} skin */
  constructor(skin) {
    this.#skin = skin;
    /** @type {(seat: number) => Element} */
    const side = (seat) =>
      h(`.side.seat-${seat}`, h("span.badge", skin.badge(seat)), [
        this.#names[seat],
        this.#scores[seat],
        this.#faces[seat],
      ]);
    const parts = [side(1), this.#stage, side(0), this.#notes, this.#opener];
    this.element = h(".miniature", { "data-game": skin.key }, parts);
  }

  /**
   * @param {Wire.BoardRow} pairing
   * @param {Wire.Glimpse | null} position
   * @param {number} at When it was seen, by `performance.now()`.
   */
  draw(pairing, position, at) {
    const { names, outcome, table, game_id: id } = pairing;
    names.forEach((name, seat) => {
      setText(this.#names[seat], name);
      setText(this.#scores[seat], String(position?.scores[seat] ?? ""));
      if (outcome) setText(this.#faces[seat], OUTCOMES[outcome][seat]);
      this.#faces[seat].classList.toggle("running", !outcome && position?.turn === seat);
    });
    const status = `Board ${boardNumber(pairing)}: ${outcome ? resultInWords(outcome, names) : stateOf(pairing)}`;
    const forfeited = outcome !== null && !outcome.includes("1");
    const hasBoard = Boolean(this.#board || position?.board.cells.length);
    refresh(
      this.#notes,
      hasBoard && (pairing.paused || pairing.offline || forfeited) && h("strong", status),
      pairing.awaited.map((each) => awaitedNote(each, `Waiting for ${names[each.seat]}`)),
    );
    this.#clocks = !outcome && position?.clocks ? { ...position.clocks, at } : null;
    this.#opener.ariaLabel = `${names.join(" v ")}. ${status}`;
    this.#opener.disabled = table === null && id === null;
    this.#opener.onclick = () => openBoard(pairing);
    this.element.classList.toggle("own", isOwn(pairing));
    this.element.classList.toggle("decided", outcome !== null);
    if (position?.board.cells.length) this.#place(position.board);
    else setText(this.#stage, status);
  }

  tick() {
    const clocks = this.#clocks;
    if (!clocks) return;
    this.#faces.forEach((face, seat) => {
      setText(face, clockFace(secondsLeft(clocks, seat)).replace(/\.\d$/, ""));
    });
  }

  /** @param {Wire.Board} position */
  #place(position) {
    if (!this.#board) {
      this.#board = new Board(this.#skin, position, () => {});
      this.#board.element.inert = true;
      this.#stage.replaceWith(this.#board.element);
    }
    const [{ cells }, before] = [position, this.#cells];
    const changed = [...cells.keys()].filter((cell) => cells[cell] !== before[cell]);
    if (!changed.length) return;
    const path = changed.sort((one, other) => cells[one].length - cells[other].length);
    /** @type {[number, string][]} */
    const changes = path.map((cell) => [cell, cells[cell]]);
    const step = before.length ? { seat: 0, label: "", path, changes } : null;
    this.#board.draw({ cells, step, seat: null, quarterTurns: 0, choices: {}, lifted: null });
    this.#cells = cells;
  }
}
