// The players' names, scores and clocks, on their own sides of the board.

import { fill, h } from "../dom.js";
import { clockFace } from "../format.js";
import { fullName } from "./full-name.js";
import { icon } from "./icons.js";

/** @import { Skin } from "../board/skins.js" */
/** @import { Clocks } from "../state.js" */

/**
 * @typedef {object} Players
 * @property {(Partial<Wire.SeatRow> & {replaced?: boolean})[]} seats
 * @property {number | null} [turn]
 * @property {number[]} [winners]
 * @property {Clocks | null} [clocks]
 */

const TICK_MS = 100;
const LOW_TIME_SECONDS = 20;

export class Plates {
  far = h(".plates");
  near = h(".plates");
  #skin;
  /** @type {HTMLElement[]} */
  #faces = [];
  /** @type {Clocks | null} */
  #clocks = null;

  /**
   * @param {Skin} skin
   * @param {AbortSignal} signal
   */
  constructor(skin, signal) {
    this.#skin = skin;
    const ticking = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /**
   * `viewpoint` is the seat at the near left. The others follow clockwise.
   * @param {Players & {viewpoint: number, scores?: number[]}} facts
   */
  draw({ seats, viewpoint, scores = [], turn = null, winners = [], clocks = null }) {
    this.#clocks = clocks;
    this.#faces = clocks ? seats.map(() => h("span.clock", { role: "timer" })) : [];
    const plates = seats.map((_, place) => {
      const index = (viewpoint + place) % seats.length;
      const { kind, name, full_name, away, replaced } = seats[index];
      const look = `${index === turn ? ".to-move" : ""}${away || replaced ? ".away" : ""}`;
      return h(
        `.plate.seat-${index}${look}`,
        h("span.token", { title: this.#skin.sides?.[index] }, this.#skin.badge(index)),
        h(name ? "strong.name" : "span.name.muted", name || "Open seat"),
        fullName(full_name),
        winners.includes(index) &&
          h("span.crown", { role: "img", "aria-label": "Winner" }, icon("crown")),
        kind === "reserved" && h("span.tag.awaited", away ? "away" : "awaited"),
        replaced && h("span.tag", { title: `A bot plays on for ${name}` }, "bot"),
        scores.length > 0 && h("span.score", { title: "Score" }, scores[index]),
        !replaced && this.#faces[index],
      );
    });
    const across = Math.ceil(seats.length / 2);
    fill(this.far, plates.slice(1, 1 + across));
    fill(this.near, plates[0], plates.slice(1 + across).reverse());
    this.#tick();
  }

  #tick() {
    if (!this.#clocks) return;
    const { left, running, at } = this.#clocks;
    this.#faces.forEach((face, seat) => {
      const spent = seat === running ? (performance.now() - at) / 1000 : 0;
      const seconds = Math.max(0, left[seat] - spent);
      if (face.textContent !== clockFace(seconds)) face.textContent = clockFace(seconds);
      face.classList.toggle("running", seat === running);
      face.classList.toggle("short", seconds < LOW_TIME_SECONDS);
    });
  }
}
