// A table for four who play tricks. It stands in for `Board`, and like it knows no rules.

import { button, h, refresh } from "../dom.js";
import { capital, count } from "../format.js";
import { cardName, isFaceUp, smallCard } from "./faces.js";
import { Hand } from "./hand.js";
import { Lookups } from "./lookups.js";
import { PASS_SIZE, readTable, SEATS, seatAt } from "./position.js";
import { Trick } from "./trick.js";

/** @import { Hooks, Shown } from "../board/board.js" */
/** @import { CardPosition } from "./position.js" */
/** @import { Scoring } from "./scoring.js" */

/** @type {Record<string, string>} */
const BROKEN = { h: "Hearts broken", s: "Spades broken" };
/** @type {Record<string, string>} */
const ARROWS = { left: "←", across: "↑", right: "→" };

export class CardTable {
  #places = Array.from({ length: SEATS }, () => ({
    plate: h(".plate-holder"),
    tally: h(".tally"),
    cards: h(".small-hand"),
  }));
  #facts = h(".hand-facts");
  #prompt = h(".card-prompt");
  #trick = new Trick("Trick");
  #hand = new Hand((cell) => this.#point(cell));
  #lookups;
  #scoring;
  #onMove;
  #onObstacle;
  /** @type {Shown} */
  #shown = { cells: [], step: null, seat: null, quarterTurns: 0, choices: {}, lifted: null };
  /** @type {number[]} The cells of the cards that are to be passed. */
  #chosen = [];

  /**
   * @param {Scoring} scoring
   * @param {(move: string) => unknown} onMove
   * @param {Hooks} [hooks]
   */
  constructor(scoring, onMove, { onObstacle } = {}) {
    this.#scoring = scoring;
    this.#onMove = onMove;
    this.#onObstacle = onObstacle;
    this.#lookups = new Lookups(scoring);
    const seats = this.#places.map(({ plate, tally, cards }, place) =>
      h(`.card-seat.place-${place}`, plate, place > 0 && cards, tally),
    );
    const { buttons, panel } = this.#lookups;
    const middle = [this.#trick.element, this.#hand.element, this.#prompt];
    this.element = h(".frame.card-table", h(".felt", this.#facts, seats, middle, buttons, panel));
    this.element.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      this.#lookups.close();
      this.#choose([]);
    });
  }

  /** @param {HTMLElement[]} plates Clockwise from the nearest. */
  placePlates(plates) {
    for (const [place, plate] of plates.entries()) refresh(this.#places[place].plate, plate);
  }

  /** @param {Shown} shown */
  draw(shown) {
    this.#shown = shown;
    const position = readTable(shown.cells);
    const order = position.seats.map((_, place) => (this.#viewpoint + place) % SEATS);
    if (!this.#choosing(position)) this.#chosen = [];
    for (const [place, seat] of order.entries()) this.#drawSeat(position, seat, place);
    this.#drawFacts(position);
    this.#drawTrick(position, order);
    this.#drawHand(position);
    this.#drawPrompt(position);
    this.#lookups.draw(shown, position, order);
  }

  get #viewpoint() {
    return this.#shown.viewpoint ?? this.#shown.seat ?? 0;
  }

  /** Whether the nearest hand is the viewer's own, in a game that they are playing. */
  get #playing() {
    const { seat, choices, premove } = this.#shown;
    return seat === this.#viewpoint && (Object.keys(choices).length > 0 || Boolean(premove));
  }

  /**
   * A pass can be chosen while others are still choosing theirs.
   * @param {CardPosition} position
   */
  #choosing({ phase, seats }) {
    return this.#playing && phase === "pass" && !seats[this.#viewpoint].passed.length;
  }

  /**
   * @param {CardPosition} position
   * @param {number} seat
   * @param {number} place
   */
  #drawSeat({ seats, phase, dealer }, seat, place) {
    const { tally, cards } = this.#places[place];
    const hand = seats[seat].hand.map(({ card }) => card);
    const passed = phase === "pass" && seats[seat].passed.length > 0 && "Passed";
    const dealt = phase === "bid" && seat === dealer && "Dealer";
    const text = passed || this.#scoring.tally(seats[seat]) || dealt;
    const label = hand.some(isFaceUp) ? hand.map(cardName).join(", ") : count(hand.length, "card");
    refresh(tally, text ? h("span", text) : null);
    refresh(cards, h("div", { role: "img", "aria-label": label }, hand.map(smallCard)));
  }

  /** @param {CardPosition} position */
  #drawFacts({ seats, number, target, broken }) {
    const { sides, sideTally } = this.#scoring;
    refresh(
      this.#facts,
      h("p", number > 0 && h("strong", `Hand ${number} · `), `to ${target}`),
      sideTally &&
        sides.map((side) => h(`p.side.seat-${side[0]}`, sideTally(side.map((n) => seats[n])))),
      broken ? h("p", BROKEN[broken]) : null,
    );
  }

  /**
   * The hub clears a trick with its last card, so until the next is led that one is shown.
   * @param {CardPosition} position
   * @param {number[]} order The seat in each place.
   */
  #drawTrick({ seats, betweenTricks, leader, lastLeader }, order) {
    const { step, names = [], live } = this.#shown;
    const winning = step?.highlights?.at(0);
    this.#trick.draw(
      order.map((seat) => (betweenTricks ? seats[seat].lastCard : seats[seat].card)),
      order.map((seat) => names[seat]),
      order.indexOf((betweenTricks ? lastLeader : leader) ?? 0),
      winning === undefined ? null : order.indexOf(seatAt(winning)),
    );
    this.#trick.element.classList.toggle("taken-in", betweenTricks && Boolean(live));
  }

  /** @param {CardPosition} position */
  #drawHand(position) {
    const { hand, passed } = position.seats[this.#viewpoint];
    const leading = this.#playing && position.phase === "play";
    const legal = leading ? Object.values(this.#shown.choices).flat() : [];
    this.#hand.draw(
      hand.map(({ card, cell }) => ({
        card,
        cell,
        playable: legal.includes(cell),
        barred: legal.length > 0 && !legal.includes(cell),
        chosen: this.#choosing(position) ? this.#chosen.includes(cell) : null,
        received: isFaceUp(card) && passed.includes(card),
      })),
    );
  }

  /** @param {CardPosition} position */
  #drawPrompt(position) {
    const hadFocus = this.#prompt.contains(document.activeElement);
    const controls = this.#choosing(position) ? this.#passControls(position) : this.#bidControls();
    refresh(this.#prompt, controls);
    if (hadFocus && !controls.length) this.#hand.focus();
  }

  /** @param {CardPosition} position */
  #passControls({ direction }) {
    const missing = PASS_SIZE - this.#chosen.length;
    const ready = missing === 0 && this.#moveFor(this.#chosen) !== undefined;
    const waiting = missing ? `Choose ${count(missing, "card")}` : "Wait for your turn";
    const pass = () => this.#play(this.#chosen);
    return [
      h("span.arrow", { "aria-hidden": "true" }, ARROWS[direction]),
      h("p", { "aria-live": "polite" }, ready ? "Ready" : waiting),
      button(`Pass ${direction}`, pass, ".primary", { disabled: !ready }),
    ];
  }

  #bidControls() {
    const { choices } = this.#shown;
    const bids = Object.keys(choices).filter((move) => !choices[move].length);
    if (!bids.length) return [];
    // An object lists its numeric keys first.
    bids.sort((a, b) => (Number(a) || 0) - (Number(b) || 0));
    /** @param {string} bid */
    const offer = (bid) =>
      button(capital(bid), () => this.#onMove(bid), "", { "aria-label": `Bid ${bid}` });
    return [h("p", "Your bid"), h(".bids", bids.map(offer))];
  }

  /** @param {number} cell */
  #point(cell) {
    if (!this.#playing) return;
    this.#lookups.close();
    if (!this.#choosing(readTable(this.#shown.cells))) this.#play([cell]);
    else if (this.#chosen.includes(cell)) this.#choose(this.#chosen.filter((n) => n !== cell));
    else this.#choose([...this.#chosen, cell].slice(-PASS_SIZE));
  }

  /** @param {number[]} cells */
  #choose(cells) {
    this.#chosen = cells;
    this.draw(this.#shown);
  }

  /** @param {number[]} cells */
  #play(cells) {
    const move = this.#moveFor(cells);
    if (move !== undefined) this.#onMove(move);
    else if (!this.#shown.premove) this.#onObstacle?.(cells);
  }

  /** @param {number[]} cells In any order. */
  #moveFor(cells) {
    const { choices } = this.#shown;
    const path = [...cells].sort((a, b) => a - b).join();
    return Object.keys(choices).find((move) => choices[move].join() === path);
  }
}
