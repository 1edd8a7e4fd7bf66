// Code that the entrance does not need, and that is fetched after it.
//
// A browser does not try a failed import again, and an upgraded hub no longer has this version's
// files. So if code that is needed does not come, the page reloads. It keeps its seat, and the
// cache keeps what did come.

import { state, update } from "./state.js";
import { sleep } from "./timers.js";

const STALL_MS = 8000;
const RETRY_MS = 2000;
/** In case a file never gets through. */
const MIN_MS_BETWEEN_RELOADS = 15_000;
const FAILED = "Part of this page did not arrive. Trying again…";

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
   * Wait for the value. If it does not come, the page reloads.
   * @param {AbortSignal} signal For when it is no longer needed, and so not worth a reload.
   */
  async need(signal) {
    const value = this.value ?? (await unlessStalled(this.load()));
    if (value || signal.aborted) return;
    reloadWhenReachable(signal);
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
  }
}

/**
 * A link may be as slow as it likes, so long as files go on arriving.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
function unlessStalled(work) {
  return new Promise((resolve) => {
    /** @type {number | undefined} */
    let timer;
    let leaving = false;
    /** @param {T} [value] */
    const finish = (value) => {
      clearTimeout(timer);
      arrivals.disconnect();
      removeEventListener("beforeunload", onLeave);
      resolve(value);
    };
    const restartTimer = () => {
      clearTimeout(timer);
      timer = setTimeout(finish, STALL_MS);
    };
    // Firefox fails imports as the user sets off for another page, and a reload would stop them.
    const onLeave = () => {
      leaving = true;
      restartTimer();
    };
    const arrivals = new PerformanceObserver(restartTimer);
    arrivals.observe({ type: "resource" });
    addEventListener("beforeunload", onLeave);
    restartTimer();
    work.then((value) => (value || !leaving) && finish(value));
  });
}

/** @param {AbortSignal} signal */
async function reloadWhenReachable(signal) {
  update({ banner: FAILED });
  signal.addEventListener("abort", () => state.banner === FAILED && update({ banner: "" }));
  window.stop(); // Stalled requests would hold all of the browser's connections to the hub.
  const [navigation] = performance.getEntriesByType("navigation");
  if (navigation instanceof PerformanceNavigationTiming && navigation.type === "reload") {
    await sleep(MIN_MS_BETWEEN_RELOADS - performance.now());
  }
  // Or the browser's own error page would take this one's place, for good.
  while (!signal.aborted && !(await isReachable())) await sleep(RETRY_MS);
  if (!signal.aborted) location.reload();
}

async function isReachable() {
  try {
    return (await fetch("./", { method: "HEAD", signal: AbortSignal.timeout(STALL_MS) })).ok;
  } catch {
    return false;
  }
}
