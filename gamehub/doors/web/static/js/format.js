// Numbers and times in words.

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {Wire.TimeControl} clock */
export function timeControl({ seconds, increment }) {
  return `${+(seconds / 60).toFixed(2)}+${increment}`;
}

/** @param {number} seconds */
export function clockFace(seconds) {
  if (seconds < 10) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  const whole = Math.floor(seconds);
  /** @param {number} number */
  const two = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/** @param {number} unixTime */
export function date(unixTime) {
  return new Date(unixTime * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} word */
export function capital(word) {
  return word[0].toUpperCase() + word.slice(1);
}
