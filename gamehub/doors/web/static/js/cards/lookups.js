// What a player at a card table may ask to see: the last trick, and the score sheet.

import { button, h, refresh } from "../dom.js";
import { scoredHands } from "./position.js";
import { scoreSheet } from "./scoring.js";
import { Trick } from "./trick.js";

/** @import { Shown } from "../board/board.js" */
/** @import { CardPosition } from "./position.js" */
/** @import { Scoring } from "./scoring.js" */

export class Lookups {
  #trick = new Trick("Last trick");
  #caption = h("p");
  #sheet = h(".sheet-holder", { role: "region", "aria-label": "Score sheet", tabindex: 0 });
  #panels = { trick: h(".last-trick", this.#trick.element, this.#caption), scores: this.#sheet };
  #toggles = {
    trick: button("Last trick", () => this.#toggle("trick")),
    scores: button("Scores", () => this.#toggle("scores")),
  };
  buttons = h(".lookups", Object.values(this.#toggles));
  panel = h(".lookup", { onclick: () => this.close() }, Object.values(this.#panels));
  #scoring;
  /** @type {"trick" | "scores" | null} */
  #open = null;
  #scored = false;
  #drawSheet = () => {};

  /** @param {Scoring} scoring */
  constructor(scoring) {
    this.#scoring = scoring;
  }

  /**
   * @param {Shown} shown
   * @param {CardPosition} position
   * @param {number[]} order The seat in each place.
   */
  draw({ history, ply = 0, names = [] }, position, order) {
    const { seats, leader, lastLeader, scored } = position;
    this.#toggles.trick.disabled = lastLeader === null;
    if (lastLeader !== null && leader !== null) {
      const cards = order.map((seat) => seats[seat].lastCard);
      const players = order.map((seat) => names[seat]);
      this.#trick.draw(cards, players, order.indexOf(lastLeader), order.indexOf(leader));
      this.#caption.textContent = `Taken by ${names[leader]}`;
    } else if (this.#open === "trick") this.#open = null;
    // The sheet comes up by itself at the end of a hand, once its last trick has been seen.
    if (scored !== this.#scored) {
      this.#open = scored ? "scores" : null;
      this.panel.classList.toggle("delayed", scored);
    }
    this.#scored = scored;
    this.#drawSheet = () => {
      const hands = history ? scoredHands(history, ply) : [];
      refresh(this.#sheet, scoreSheet(this.#scoring, hands, position, names));
    };
    this.#show();
  }

  close() {
    if (this.panel.contains(document.activeElement)) this.#toggles.scores.focus();
    this.#open = null;
    this.#show();
  }

  /** @param {"trick" | "scores"} which */
  #toggle(which) {
    this.#open = this.#open === which ? null : which;
    this.panel.classList.remove("delayed");
    this.#show();
  }

  #show() {
    const sheetAppears = this.#sheet.hidden && this.#open === "scores";
    this.panel.hidden = this.#open === null;
    for (const which of /** @type {const} */ (["trick", "scores"])) {
      this.#panels[which].hidden = which !== this.#open;
      this.#toggles[which].ariaExpanded = String(which === this.#open);
    }
    if (this.#open === "scores") this.#drawSheet();
    if (sheetAppears) this.#sheet.scrollTop = this.#sheet.scrollHeight;
  }
}
