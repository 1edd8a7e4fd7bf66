// The players' names, scores and clocks, on their own sides of the board.

import { material } from "../board/material.js";
import { pieceName, sideName } from "../board/speech.js";
import { h, refresh, setText } from "../dom.js";
import { clockFace } from "../format.js";
import { every } from "../timers.js";
import { secondsLeft } from "./clocks.js";
import { engineTag } from "./engine-tag.js";
import { fullName } from "./full-name.js";
import { icon } from "./icons.js";
import { playerButton } from "./player.js";
import { ratingTag } from "./rating.js";

/** @import { Skin } from "../board/skins.js" */
/** @import { Clocks } from "../state.js" */

/**
 * @typedef {object} Players
 * @property {(Partial<Wire.SeatRow> & {replaced?: boolean})[]} seats
 * @property {number | null} [turn]
 * @property {number[]} [winners]
 * @property {Clocks | null} [clocks]
 * @property {number} [lowTime] In seconds.
 */

const TICK_MS = 100;

export class Plates {
  far = h(".plates");
  near = h(".plates");
  #skin;
  /** @type {(plates: HTMLElement[], viewpoint: number) => void} */
  #place;
  /** @type {HTMLElement[]} */
  #faces = [];
  /** @type {Clocks | null} */
  #clocks = null;
  #lowTime = 0;

  /**
   * @param {Skin} skin
   * @param {AbortSignal} signal
   * @param {(plates: HTMLElement[]) => void} [place] Puts them elsewhere than in the two rows.
   */
  constructor(skin, signal, place) {
    this.#place = place ?? this.#fillRows.bind(this);
    this.#skin = skin;
    every(TICK_MS, () => this.#tick(), signal);
  }

  /**
   * `viewpoint` is the seat at the near left. The others follow clockwise.
   * @param {Players & {viewpoint: number, scores?: number[], cells?: string[]}} facts
   */
  draw(facts) {
    const { seats, viewpoint, scores = [], turn = null, winners = [], clocks = null } = facts;
    const balance = material(this.#skin, facts.cells ?? []);
    this.#clocks = clocks;
    this.#lowTime = facts.lowTime ?? 0;
    this.#faces = clocks ? seats.map(() => h("span.clock", { role: "timer" })) : [];
    const plates = seats.map((_, place) => {
      const index = (viewpoint + place) % seats.length;
      const { kind, name, full_name, rating, engine, away, replaced } = seats[index];
      const look = `${index === turn ? ".to-move" : ""}${away || replaced ? ".away" : ""}`;
      const side = sideName(this.#skin, index) ?? `Seat ${index + 1}`;
      return h(
        `.plate.seat-${index}${look}`,
        { vars: { order: index } },
        h("span.token", { role: "img", title: side }, this.#skin.badge(index)),
        h(name ? "strong.name" : "span.name.muted", name ? nameOf(name, kind) : "Open seat"),
        engineTag(engine),
        ratingTag(rating),
        fullName(full_name),
        index < balance.length && this.#captures(balance[index]),
        winners.includes(index) &&
          h("span.crown", { role: "img", "aria-label": "Winner" }, icon("crown")),
        kind === "reserved" && h("span.tag.awaited", away ? "away" : "awaited"),
        replaced && h("span.tag", { title: `A bot plays on for ${name}` }, "bot"),
        scores.length > 0 &&
          h("span.score", { title: "Score" }, this.#skin.score?.(scores[index]) ?? scores[index]),
        !replaced && this.#faces[index],
      );
    });
    this.#place(plates, viewpoint);
    this.#tick();
  }

  /**
   * @param {HTMLElement[]} plates
   * @param {number} viewpoint
   */
  #fillRows(plates, viewpoint) {
    const [places, across] = [[...plates.keys()], Math.ceil(plates.length / 2)];
    const { far, near } = this.#skin.plateRows?.(plates.length, viewpoint) ?? {
      far: places.slice(1, 1 + across),
      near: [0, ...places.slice(1 + across).reverse()],
    };
    refresh(this.far, ...far.map((place) => plates[place]));
    refresh(this.near, ...near.map((place) => plates[place]));
  }

  /** @param {{pieces: string[], lead: number}} balance */
  #captures({ pieces, lead }) {
    const skin = this.#skin;
    const taken = pieces.map((piece) => pieceName(skin, piece)).join(", ");
    const label = `Up by ${taken}${lead > 0 ? `: +${lead}` : ""}`;
    return (
      pieces.length > 0 &&
      h(
        "span.material",
        { role: "img", "aria-label": label },
        h(
          "span.taken",
          pieces.map((piece) => h("span", skin.piece(piece))),
        ),
        lead > 0 && `+${lead}`,
      )
    );
  }

  #tick() {
    const clocks = this.#clocks;
    if (!clocks) return;
    this.#faces.forEach((face, seat) => {
      const seconds = secondsLeft(clocks, seat);
      setText(face, clockFace(seconds));
      face.classList.toggle("running", seat === clocks.running);
      face.classList.toggle("short", seconds < this.#lowTime);
    });
  }
}

/**
 * @param {string} name
 * @param {Wire.SeatRow["kind"]} [kind]
 */
function nameOf(name, kind) {
  return kind === "bot" ? name : playerButton(name);
}
