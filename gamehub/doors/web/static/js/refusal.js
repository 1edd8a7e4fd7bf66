/**
 * The hub's causes, and the page's own: "offline" if the request was not carried out,
 * "unconfirmed" if nobody can say, and "turned_away" if the hub will not take a connection now.
 * @typedef {Wire.Cause | "offline" | "unconfirmed" | "turned_away"} Cause
 */

export const DEAD_LINK = "That link leads to no table. It may have closed.";

export class Refusal extends Error {
  /**
   * @param {Cause} cause
   * @param {string} text
   */
  constructor(cause, text) {
    super(text);
    this.cause = cause;
  }
}

/**
 * Unlike the other reasons for turning a request away, this will not pass by itself.
 * @param {Response} response
 */
export function isBan(response) {
  return response.headers.get("Refusal-Cause") === "banned";
}

// These may stay on the screen, so they are worded to be true after the link is back.

export function notSent() {
  return new Refusal("offline", "That was not sent, because the connection was lost.");
}

export function movedOn() {
  return new Refusal("not_your_turn", "Your move was not played: the game had moved on.");
}

export function unconfirmed() {
  return new Refusal("unconfirmed", "The connection was lost, and that may not have arrived.");
}
