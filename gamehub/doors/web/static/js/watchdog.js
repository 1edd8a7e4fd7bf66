// Decides that a link has stalled. TCP itself would take minutes.

const MIN_TIMEOUT_MS = 3500;
const MAX_BACKOFF_MS = 14_000;
const MARGIN = 1.5;
const DECAY = 0.8;
const LATE_MS = 250;

/** Its timeout grows with slow answers and with each expiry, so a slow link is not cut for ever. */
export class Watchdog {
  #timeout = MIN_TIMEOUT_MS;
  /** @type {{since: number, timer: number} | null} */
  #wait = null;
  #onExpiry;

  /** @param {() => void} onExpiry */
  constructor(onExpiry) {
    this.#onExpiry = onExpiry;
  }

  /** Start to wait, unless it is waiting already. */
  expect(roundTrips = 1) {
    if (this.#wait) return;
    const [since, timeout] = [performance.now(), this.#timeout * roundTrips];
    const expire = () => {
      this.#timeout = Math.max(this.#timeout, Math.min(MAX_BACKOFF_MS, 2 * this.#timeout));
      this.#wait = null;
      this.#onExpiry();
    };
    const check = () => {
      // After the page was frozen or throttled, the answer may be queued behind this timer.
      if (performance.now() - since < timeout + LATE_MS) expire();
      else this.#wait = { since, timer: setTimeout(expire, MIN_TIMEOUT_MS / 2) };
    };
    this.#wait = { since, timer: setTimeout(check, timeout) };
  }

  answered() {
    if (!this.#wait) return;
    const waited = Math.min(this.#timeout, performance.now() - this.#wait.since);
    this.#timeout = Math.max(MIN_TIMEOUT_MS, MARGIN * waited, DECAY * this.#timeout);
    this.stop();
  }

  stop() {
    clearTimeout(this.#wait?.timer);
    this.#wait = null;
  }
}
