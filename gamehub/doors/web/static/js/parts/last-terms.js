// What the player last chose in a dialog that opens a table, for each game.

const KEY = "gamehub.terms";

/** @returns {{game?: string, fields?: Record<string, Dom.Fields | undefined>}} */
function read() {
  return JSON.parse(localStorage.getItem(KEY) ?? "{}");
}

export function lastGame() {
  return read().game;
}

/**
 * @param {string} game
 * @returns {Partial<Dom.Fields>}
 */
export function lastTerms(game) {
  return read().fields?.[game] ?? {};
}

/**
 * @param {string} game
 * @param {Dom.Fields} fields
 */
export function keepTerms(game, fields) {
  localStorage.setItem(KEY, JSON.stringify({ game, fields: { ...read().fields, [game]: fields } }));
}
