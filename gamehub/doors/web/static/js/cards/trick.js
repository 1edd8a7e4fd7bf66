// The cards of one trick, each lying towards the player who played it.

import { fill, h } from "../dom.js";
import { cardFace, cardName } from "./faces.js";
import { SEATS } from "./position.js";

export class Trick {
  #slots = Array.from({ length: SEATS }, (_, place) => h(`.laid.place-${place}`, { role: "img" }));
  element = h(".trick", { role: "group" }, this.#slots);

  /** @param {string} label */
  constructor(label) {
    this.element.ariaLabel = label;
  }

  /**
   * All are by place, clockwise from the nearest.
   * @param {string[]} cards
   * @param {string[]} names
   * @param {number} leader
   * @param {number | null} winner So far.
   */
  draw(cards, names, leader, winner) {
    this.element.dataset.winner = String(winner);
    this.#slots.forEach((slot, place) => {
      const card = cards[place];
      // A card that is put there again would be seen to arrive again.
      if (slot.dataset.card !== card) fill(slot, card ? cardFace(card) : null);
      slot.dataset.card = card;
      slot.hidden = !card;
      slot.style.zIndex = String((place - leader + SEATS) % SEATS);
      slot.classList.toggle("winning", place === winner);
      const note = place === winner ? ", winning" : "";
      slot.ariaLabel = card && `${names[place]}: ${cardName(card)}${note}`;
    });
  }
}
