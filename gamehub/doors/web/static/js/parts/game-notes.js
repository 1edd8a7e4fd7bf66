// What the game has to say at a table: a remark on the play, and why a move is not allowed.

import { fill, h, setText } from "../dom.js";
import { ask, Refusal } from "../socket.js";
import { mySeat, state, watch } from "../state.js";

export class GameNotes {
  #remark = h("p.remark");
  #objection = h("p.objection");
  element = h(".game-notes", { "aria-live": "polite" }, this.#objection, this.#remark);
  /** @type {number[] | null} */
  #path = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    watch(["history", "table"], () => this.#drawRemark(), signal);
    watch(["choices"], () => this.explain(null), signal);
  }

  /** @param {number[] | null} path Cells that make no move. Null clears the last answer. */
  async explain(path) {
    this.#path = path;
    fill(this.#objection);
    if (!path) return;
    try {
      const objection = await ask("why", { path });
      if (this.#path === path) fill(this.#objection, objection);
    } catch (refusal) {
      // The turn has passed, or the link is down, and the page says so by itself.
      if (!(refusal instanceof Refusal)) throw refusal;
    }
  }

  #drawRemark() {
    const remark = state.table?.result ? null : currentRemark(state.history?.steps ?? []);
    const own = remark && remark.seat !== null && remark.seat === mySeat();
    const text = (own ? remark.own_text : remark?.text) ?? "";
    setText(this.#remark, text);
    this.#remark.dataset.code = remark?.code ?? "";
  }
}

/**
 * One that is about a seat lasts until that seat has moved, or a bot's quick move would hide it.
 * @param {Wire.Step[]} steps
 */
function currentRemark(steps) {
  const index = steps.map(({ remark }) => Boolean(remark)).lastIndexOf(true);
  const remark = steps[index]?.remark;
  if (!remark) return null;
  const since = steps.slice(index + 1);
  return since.some(({ seat }) => remark.seat === null || seat === remark.seat) ? null : remark;
}
