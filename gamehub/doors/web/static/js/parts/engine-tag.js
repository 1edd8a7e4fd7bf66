import { h } from "../dom.js";

/** @param {boolean} [engine] */
export function engineTag(engine) {
  return engine ? h("span.tag.engine", { title: "A program plays this account" }, "engine") : null;
}
