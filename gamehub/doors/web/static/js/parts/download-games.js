// Saving all of one's own games. The hub hands them over in chunks, at its own pace.

import { button, h } from "../dom.js";
import { ask, Refusal } from "../socket.js";
import { sleep } from "../timers.js";
import { toast } from "./toasts.js";

const RETRY_MS = 2000;
const REVOKE_MS = 60_000;

/**
 * @param {Wire.Profile} profile
 * @param {AbortSignal} signal
 */
export function downloadButtons({ name, formats }, signal) {
  /** @param {string} format */
  function control(format) {
    const label = `Download ${format.toUpperCase()}`;
    const element = button(label, async () => {
      element.toggleAttribute("disabled", true);
      try {
        const parts = await collect(format, signal, (count) => {
          element.textContent = `${count.toLocaleString()} so far…`;
        });
        if (parts.length) save(`${name}-games.${format}`, parts);
      } finally {
        element.toggleAttribute("disabled", false);
        element.textContent = label;
      }
    });
    return element;
  }
  return h(".buttons", formats.map(control));
}

/**
 * Empty if there is nothing to save, or the screen was left.
 * @param {string} format
 * @param {AbortSignal} signal
 * @param {(games: number) => void} progress
 */
async function collect(format, signal, progress) {
  const parts = [];
  let [written, missing] = [0, 0];
  /** @type {number | null} */
  let after = 0;
  while (after !== null) {
    if (signal.aborted) return [];
    /** @type {Wire.GamesChunk | null} */
    const chunk = await ask("export", { format, after }).catch(waitIfTooFast);
    if (!chunk) continue;
    parts.push(chunk.text);
    after = chunk.after;
    written += chunk.written;
    missing += chunk.missing;
    progress(written);
  }
  if (missing) toast(`Games left out, which cannot be saved in that format: ${missing}.`);
  return written ? parts : [];
}

/** @param {unknown} error */
async function waitIfTooFast(error) {
  if (!(error instanceof Refusal) || error.cause !== "too_fast") throw error;
  await sleep(RETRY_MS);
  return null;
}

/**
 * @param {string} fileName
 * @param {string[]} parts
 */
export function save(fileName, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
}
