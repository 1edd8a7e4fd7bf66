import { h } from "../dom.js";

/**
 * It is isolated, so that one written from right to left does not reorder what stands around it.
 * @param {string} [text]
 */
export function fullName(text) {
  return text ? h("bdi.full-name", { title: text }, text) : null;
}
