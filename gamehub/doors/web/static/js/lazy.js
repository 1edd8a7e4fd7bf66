// Code that the entrance does not need, and that is fetched after it.
//
// A browser does not try a failed import again, and an upgraded hub no longer has this version's
// files. So if code that is needed fails to come, the page reloads. An import that is slow cannot be
// told from one that has stalled, so it is waited for, and the player is offered the reload.

import { reloadWhenSafe } from "./reload.js";
import { update } from "./state.js";

const SLOW_MS = 8000;
const SLOW = "Part of this page is slow to load. Still waiting…";

/** @type {Map<object, string>} By the wait that has met it. */
const problems = new Map();

/** @template T */
export class Lazy {
  /** @type {T | undefined} */
  value;
  /** @type {Promise<T | undefined> | undefined} */
  #loading;
  #importer;

  /** @param {() => Promise<T>} importer */
  constructor(importer) {
    this.#importer = importer;
  }

  /** For what can be done without. It gives undefined if the import fails. */
  load() {
    this.#loading ??= this.#importer().then(
      (value) => {
        this.value = value;
        return value;
      },
      (error) => void console.warn(error),
    );
    return this.#loading;
  }

  /**
   * Wait for the value. If its import fails, the page reloads.
   * @param {AbortSignal} signal For when it is no longer needed, and so not worth a reload.
   */
  async need(signal) {
    if (this.value || signal.aborted) return;
    const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
    /** @param {string} problem */
    const report = (problem) => setProblem(aborted, signal.aborted ? "" : problem);
    const timer = setTimeout(() => report(SLOW), SLOW_MS);
    await Promise.race([this.load(), aborted]);
    clearTimeout(timer);
    if (!this.value) {
      reloadWhenSafe(signal, report);
      await aborted;
    }
    report("");
  }
}

/**
 * @param {object} wait
 * @param {string} problem Empty once there is none.
 */
function setProblem(wait, problem) {
  if (problem === (problems.get(wait) ?? "")) return;
  if (problem) problems.set(wait, problem);
  else problems.delete(wait);
  update({ loadProblem: [...problems.values()].at(-1) ?? "" });
}
