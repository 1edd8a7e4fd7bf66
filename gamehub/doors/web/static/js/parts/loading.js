import { fill, h } from "../dom.js";

/**
 * An element that fills itself when the hub has answered, or says why it would not.
 * @template T
 * @param {string} selector
 * @param {Promise<T>} request
 * @param {(result: T) => Dom.Child} draw
 */
export function loading(selector, request, draw) {
  const element = h(selector);
  request.then(
    (result) => fill(element, draw(result)),
    (/** @type {Error} */ refusal) => fill(element, h("p.card.empty", refusal.message)),
  );
  return element;
}
