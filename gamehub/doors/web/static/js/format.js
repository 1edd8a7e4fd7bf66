// Numbers and times in words.

export const DAY = 24 * 3600;
/** @type {Record<number, string | undefined>} Of a minute, by seconds. */
const FRACTIONS = { 15: "¼", 30: "½", 45: "¾" };

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {Wire.TimeControl} clock */
export function timeControl({ seconds, increment, correspondence }) {
  if (correspondence) return `${count(seconds / DAY, "day")} a move`;
  if (seconds < 60) return `${FRACTIONS[seconds] ?? `${seconds}s`}+${increment}`;
  return `${+(seconds / 60).toFixed(2)}+${increment}`;
}

/** @param {number} seconds */
export function timeLeft(seconds) {
  const minutes = Math.max(0, Math.floor(seconds / 60));
  const hours = Math.floor(minutes / 60);
  if (seconds >= DAY) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours ? `${hours}h ${minutes % 60}m` : `${minutes}m`;
}

/** @param {number} seconds */
export function clockFace(seconds) {
  if (seconds >= DAY) return timeLeft(seconds);
  if (seconds < 10) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  const whole = Math.floor(seconds);
  /** @param {number} number */
  const two = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/** @param {number} seconds A clock's face, without tenths. */
export function wholeSeconds(seconds) {
  return clockFace(Math.max(0, Math.ceil(seconds))).replace(/\.0$/, "");
}

/** @param {number} unixTime */
export function date(unixTime) {
  return new Date(unixTime * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {number} unixTime */
export function day(unixTime) {
  return new Date(unixTime * 1000).toLocaleDateString([], { dateStyle: "medium" });
}

/** @param {Wire.Standing} standing */
export function tally({ wins, ties, losses }) {
  return `${wins} won · ${ties} drawn · ${losses} lost`;
}

/** @param {(string | number | boolean | null | undefined)[]} facts Falsy ones are left out. */
export function factLine(facts) {
  return facts.filter(Boolean).join(" · ");
}

/** @param {string} word */
export function capital(word) {
  return word[0].toUpperCase() + word.slice(1);
}
