// The requests that await an answer, over any number of connections.
//
// The hub answers in order, and both ends count the answers. So after a lost link the hub can say
// which requests it has served, and none is carried out twice.

import { required } from "./assert.js";
import { notSent, Refusal, unconfirmed } from "./refusal.js";

/**
 * @typedef {object} Request
 * @property {keyof Wire.Requests} type
 * @property {string} text
 * @property {number} made By `Date.now()`, which runs on while a device sleeps.
 * @property {(result: any) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

/** After this long, a draw offer or a line of chat may no longer be what its player wants. */
const MAX_RESEND_AGE_MS = 20_000;
/** @type {Record<Exclude<keyof Wire.Results, "hello">, true>} Asking again does no harm. */
const QUERIES = {
  analyse: true,
  download: true,
  export: true,
  find: true,
  follow: true,
  history: true,
  leaders: true,
  link: true,
  opinion: true,
  oversee: true,
  parse: true,
  placing: true,
  pointing: true,
  preview: true,
  ratings: true,
  replay: true,
  tournaments: true,
  whois: true,
  why: true,
};

/** @param {keyof Wire.Requests} type */
export function isQuery(type) {
  return type === "ping" || type === "unfollow" || Object.hasOwn(QUERIES, type);
}

/**
 * @param {Request} request
 * @param {Wire.Answer} answer
 */
export function settle(request, answer) {
  if (answer.type === "done") request.resolve(answer.result);
  else request.reject(new Refusal(answer.cause, answer.text));
}

export class RequestQueue {
  /** @type {Request[]} */
  #sent = [];
  /** @type {Request[]} */
  #unsent = [];
  /** @type {string | null} */
  #key = null;
  #answered = 0;
  #attempts = 0;

  /** The one that the next answer is for. */
  get first() {
    return this.#sent.at(0);
  }

  /** @param {Request} request */
  add(request) {
    this.#unsent.push(request);
  }

  /** @param {(text: string) => void} transmit */
  flush(transmit) {
    for (const request of this.#unsent.splice(0)) {
      transmit(request.text);
      this.#sent.push(request);
    }
  }

  /** @param {Wire.Answer} answer */
  answer(answer) {
    this.#answered++;
    settle(required(this.#sent.shift()), answer);
  }

  /** @returns {Wire.Resume} For a `hello`. */
  nextAttempt() {
    return { key: this.#key, answered: this.#answered, attempt: ++this.#attempts };
  }

  /**
   * Settle what the hub has served, and queue again whatever should still be sent.
   * @param {Wire.Resumed} resumed
   */
  resume({ key, answers }) {
    this.#key = key;
    this.#answered = answers ? this.#answered + answers.length : 0;
    const sent = this.#sent.splice(0);
    for (const [index, request] of [...sent, ...this.#unsent.splice(0)].entries()) {
      const answer = answers?.[index];
      const mayBeServed = answers ? index < answers.length : index < sent.length;
      if (answer) settle(request, answer);
      else if (isQuery(request.type)) this.add(request);
      else if (mayBeServed) request.reject(unconfirmed());
      else if (isStillWanted(request)) this.add(request);
      else request.reject(notSent());
    }
  }

  /** For when the tab is no longer the player who asked. */
  clear() {
    this.#key = null;
    for (const request of this.#sent.splice(0)) request.reject(unconfirmed());
    for (const request of this.#unsent.splice(0)) request.reject(notSent());
  }
}

/**
 * A move is good only in one position, so its sender looks at the board before trying again.
 * @param {Request} request
 */
function isStillWanted({ type, made }) {
  return type !== "move" && Date.now() - made < MAX_RESEND_AGE_MS;
}
