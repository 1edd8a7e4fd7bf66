// The table's sounds, synthesised so that the page has no files to fetch.

import { preferenceSwitch, prefers } from "./preferences.js";

/** @typedef {[start: number, hertz: number, seconds: number, volume: number]} Note */

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  move: [
    [0, 210, 0.09, 0.5],
    [0, 620, 0.035, 0.2],
  ],
  capture: [
    [0, 880, 0.04, 0.25],
    [0, 300, 0.07, 0.45],
    [0.055, 180, 0.11, 0.55],
  ],
  start: [
    [0, 523, 0.25, 0.2],
    [0.12, 784, 0.45, 0.2],
  ],
  end: [
    [0.15, 784, 0.3, 0.18],
    [0.29, 659, 0.3, 0.18],
    [0.43, 523, 0.7, 0.2],
  ],
  offer: [[0, 698, 0.4, 0.2]],
  lowTime: [
    [0, 1047, 0.12, 0.25],
    [0.16, 1047, 0.12, 0.25],
    [0.32, 1047, 0.2, 0.25],
  ],
};
const ATTACK_SECONDS = 0.003;
const SILENCE = 0.0001;

/** @type {AudioContext | undefined} */
let context;

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  // Before the first click or key a browser holds sounds back, and would then play them all at once.
  if (!prefers("sound") || navigator.userActivation?.hasBeenActive === false) return;
  for (const note of SOUNDS[name]) playNote(openContext(), note);
}

/**
 * @param {Wire.Step} step
 * @param {string[]} before
 */
export function playMoveSound({ path, changes }, before) {
  const gained = changes.reduce((sum, [cell, now]) => sum + +!!now - +!!before[cell], 0);
  playSound(path.length > 1 && gained < 0 ? "capture" : "move");
}

/** @param {AbortSignal} signal */
export function soundSwitch(signal) {
  // Safari starts a context only during a gesture.
  addEventListener("click", () => prefers("sound") && openContext(), { signal });
  return preferenceSwitch("sound", "Sound", signal);
}

function openContext() {
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
  return context;
}

/**
 * @param {AudioContext} context
 * @param {Note} note
 */
function playNote(context, [delay, frequency, seconds, volume]) {
  const start = context.currentTime + delay;
  const oscillator = new OscillatorNode(context, { type: "triangle", frequency });
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(SILENCE, start)
    .exponentialRampToValueAtTime(volume, start + ATTACK_SECONDS)
    .exponentialRampToValueAtTime(SILENCE, start + seconds);
  oscillator.connect(envelope).connect(context.destination);
  oscillator.start(start);
  oscillator.stop(start + seconds);
}
