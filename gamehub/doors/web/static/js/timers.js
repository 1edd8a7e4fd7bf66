/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Run it at this interval, until the signal aborts.
 * @param {number} milliseconds
 * @param {() => unknown} task
 * @param {AbortSignal} signal
 */
export function every(milliseconds, task, signal) {
  const timer = setInterval(task, milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
}
