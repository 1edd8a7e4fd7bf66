// Addresses look like #/player/ada. A fragment never reaches a server, or its logs.

export const hubIsLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** @param {...(string | number)} parts */
export function link(...parts) {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

export function route() {
  try {
    return location.hash.slice(2).split("/").map(decodeURIComponent);
  } catch {
    return [""];
  }
}

/** Go home, leaving the present address out of the browser's history. */
export function goHome() {
  location.replace(link());
}
