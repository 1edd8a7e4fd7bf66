// Code that the entrance does not need, and that is fetched after it.
//
// A browser does not try a failed import again, and an upgraded hub no longer has this version's
// files. So if code that is needed does not come, the page reloads. It keeps its seat, and the
// cache keeps what did come.

import { update } from "./state.js";

const STALL_MS = 8000;
const RETRY_MS = 2000;
/** In case a file never gets through. */
const MIN_MS_BETWEEN_RELOADS = 15_000;

let reloading = false;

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
   * It gives the value, or else the page reloads.
   * @returns {Promise<T>}
   */
  async need() {
    const value = this.value ?? (await unlessStalled(this.load()));
    if (value) return value;
    reloadWhenReachable();
    return new Promise(() => {});
  }
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * A link may be as slow as it likes, so long as files go on arriving.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
function unlessStalled(work) {
  return new Promise((resolve) => {
    let timer = setTimeout(resolve, STALL_MS);
    const arrivals = new PerformanceObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(resolve, STALL_MS);
    });
    arrivals.observe({ type: "resource" });
    work.then(resolve).then(() => arrivals.disconnect());
  });
}

async function reloadWhenReachable() {
  if (reloading) return;
  reloading = true;
  update({ banner: "Part of this page did not arrive. Trying again…" });
  window.stop(); // Stalled requests would hold all of the browser's connections to the hub.
  const [navigation] = performance.getEntriesByType("navigation");
  if (navigation instanceof PerformanceNavigationTiming && navigation.type === "reload") {
    await sleep(MIN_MS_BETWEEN_RELOADS - performance.now());
  }
  // Or the browser's own error page would take this one's place, for good.
  while (!(await isReachable())) await sleep(RETRY_MS);
  location.reload();
}

async function isReachable() {
  try {
    return (await fetch("./", { method: "HEAD", signal: AbortSignal.timeout(STALL_MS) })).ok;
  } catch {
    return false;
  }
}
