// A table that is redrawn a row at a time, and scrolls sideways if it must.

import { h, refresh } from "../dom.js";

export class Grid {
  #head = h("thead");
  #body = h("tbody");

  /**
   * @param {`.${string}`} look
   * @param {string} label
   */
  constructor(look, label) {
    const table = h(`table.sheet-table${look}`, this.#head, this.#body);
    this.element = h(".scroller", { role: "group", "aria-label": label, tabindex: 0 }, table);
  }

  /**
   * @param {Dom.Child} headings
   * @param {Element[]} rows
   */
  draw(headings, rows) {
    this.element.hidden = !rows.length;
    refresh(this.#head, h("tr", headings));
    refresh(this.#body, rows);
  }
}

/**
 * @param {Dom.Child} label
 * @param {"" | `.${string}`} [look]
 * @param {string} [title]
 */
export function heading(label, look = "", title) {
  return h(`th${look}`, { scope: "col", title }, label);
}
