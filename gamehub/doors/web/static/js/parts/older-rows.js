import { button, h } from "../dom.js";

/**
 * The last row of a list. Its button replaces it with the next page's rows.
 * @param {string} label
 * @param {() => Promise<HTMLElement[]>} fetchRows
 */
export function olderRows(label, fetchRows) {
  const more = async () => {
    const rows = await fetchRows();
    row.replaceWith(...rows);
    rows[0]?.querySelector("a")?.focus();
  };
  const row = h("li.empty", button(label, more));
  return row;
}
