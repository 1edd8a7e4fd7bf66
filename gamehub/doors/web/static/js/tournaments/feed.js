// Following one tournament, over any number of connections.

import { ask, on, Refusal } from "../socket.js";
import { state, watch } from "../state.js";

/** @typedef {Omit<Wire.Requests["follow"], "number">} Parts */

const RETRY_MS = 3000;

export class Feed {
  /** @type {Wire.Events["overview"] | null} */
  overview = null;
  /** @type {Wire.Events["standings"] | null} */
  standings = null;
  /** @type {Wire.Events["pairings"] | null} */
  pairings = null;
  /** @type {Wire.Events["miniatures"] | null} */
  miniatures = null;
  /** @type {number | null} The page of the standings that the player is on. */
  ownPage = null;
  /** Why the hub will not show it. */
  problem = "";
  /** @type {(lines: Wire.ChatRow[]) => unknown} */
  onRecentChat = () => {};
  /** @type {Parts} */
  parts = {};
  /** @type {number | null} What to add to the hub's clock to get `performance.now()`. */
  #offset = null;
  /** @type {number | undefined} */
  #retry;
  #signal;
  #draw;

  /**
   * @param {number} number
   * @param {() => unknown} draw
   * @param {AbortSignal} signal
   */
  constructor(number, draw, signal) {
    this.number = number;
    this.#signal = signal;
    this.#draw = draw;
    for (const part of /** @type {const} */ (["overview", "standings", "pairings", "miniatures"])) {
      on(part, (message) => this.#receive(part, message), signal);
    }
    signal.addEventListener("abort", () => {
      clearTimeout(this.#retry);
      ask("unfollow", {}).catch(() => {}); // It fails only when the player changes.
    });
  }

  /** @param {Parts} parts */
  start(parts) {
    this.parts = parts;
    const onLink = () => {
      this.#offset = null; // A hub that has restarted has another clock.
      if (state.online) this.#follow();
    };
    watch(["online"], onLink, this.#signal);
  }

  /** @param {Parts} parts In place of those before. */
  async show(parts) {
    this.parts = parts;
    if (state.online) await this.#follow();
  }

  /** Whether its times can be read. */
  get ready() {
    return this.#offset !== null;
  }

  /** @param {number} at By the hub's clock. */
  localTime(at) {
    return at * 1000 + (this.#offset ?? 0);
  }

  /**
   * @param {"overview" | "standings" | "pairings" | "miniatures"} part
   * @param {{number: number} | {summary: {number: number}}} message
   */
  #receive(part, message) {
    if (("summary" in message ? message.summary : message).number !== this.number) return;
    Object.assign(this, { [part]: message });
    if (this.ready) this.#draw();
  }

  async #follow() {
    clearTimeout(this.#retry);
    try {
      const { now, own_page, chat } = await ask("follow", { number: this.number, ...this.parts });
      if (this.#signal.aborted) return;
      // The answer that came quickest is the best guide.
      this.#offset = Math.min(this.#offset ?? Infinity, performance.now() - now * 1000);
      [this.ownPage, this.problem] = [own_page, ""];
      if (chat) this.onRecentChat(chat);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      if (this.#signal.aborted) return;
      this.problem = refusal.message;
      if (refusal.cause === "no_event") this.overview = null;
      else this.#retry = setTimeout(() => this.#follow(), RETRY_MS);
    }
    this.#draw();
  }
}
