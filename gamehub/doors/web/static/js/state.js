// What the hub has told us, and a way to be redrawn when it changes.

import { required } from "./assert.js";
import { History } from "./board/history.js";
import { secondsLeft } from "./parts/clocks.js";
import { on } from "./socket.js";

/** @typedef {Wire.Events["choices"]["moves"]} Choices */
/** @typedef {Wire.Clocks & {at: number}} Clocks As they stood when `performance.now()` was `at`. */
/** @typedef {Wire.Countdown & {deadline: number}} Countdown By `performance.now()`. */
/** @typedef {Wire.OwnGame & {deadline: number | null, clocks: Clocks | null}} OwnGame The deadline is by `Date.now()`. */

/**
 * @typedef {object} State
 * @property {Wire.Events["hub"] | null} hub
 * @property {{name: string, account: boolean, moderator: boolean} | null} me
 * @property {boolean} entering
 * @property {boolean} online Whether the player is connected, and back where they were.
 * @property {string} banner
 * @property {string} loadProblem Why code that the page needs is not there.
 * @property {number} room
 * @property {Wire.Events["census"] | null} census
 * @property {Wire.Events["people"] | null} people
 * @property {Wire.Events["tables"] | null} tables
 * @property {Wire.Events["featured"] | null} featured
 * @property {Wire.EntryRow[]} entries In unfinished tournaments.
 * @property {OwnGame[]} games
 * @property {Wire.Events["challenges"]} challenges
 * @property {Wire.GameRow[]} ended Those that ended out of this tab's sight, the latest first.
 * @property {string | null} ownInvitation The token, if this tab has opened its player's own link.
 * @property {Wire.Events["arrived"] | null} place
 * @property {Wire.Events["table"] | null} table
 * @property {History | null} history
 * @property {number} backlog How many of its steps are yet to be shown.
 * @property {Choices} choices
 * @property {number | null} lifted
 * @property {Clocks | null} clocks
 * @property {Countdown | null} countdown
 * @property {{seat: number, deadline: number}[]} holds Of seats whose players are away.
 * @property {string} declined How a draw offer or a takeback was answered, since the last move.
 */

/** @type {Wire.Topic[]} */
const ANSWERS = ["draw_declined", "takeback_declined", "taken_back"];
/** @type {Wire.Events["challenges"]} */
export const NO_CHALLENGES = { received: [], sent: [] };
const NO_TABLE = {
  place: null,
  table: null,
  history: null,
  backlog: 0,
  choices: {},
  lifted: null,
  clocks: null,
  countdown: null,
  holds: [],
  declined: "",
};
const NO_PLAYER = {
  me: null,
  entering: true,
  room: 0,
  census: null,
  people: null,
  tables: null,
  featured: null,
  entries: [],
  games: [],
  challenges: NO_CHALLENGES,
  ended: [],
  ownInvitation: null,
  ...NO_TABLE,
};
/** @type {(() => unknown)[]} */
const erasers = [];
/** @type {Set<{keys: (keyof State)[], draw: () => unknown}>} */
const watchers = new Set();
/** @type {Set<string>} */
const changed = new Set();

/** @type {Readonly<State>} */
export const state = { hub: null, online: false, banner: "", loadProblem: "", ...NO_PLAYER };

/**
 * Watchers run a moment later, so that each sees the whole of a change.
 * @param {Partial<State>} changes
 */
export function update(changes) {
  Object.assign(state, changes);
  if (!changed.size) setTimeout(redraw);
  for (const key of Object.keys(changes)) changed.add(key);
}

/**
 * Draw now, and whenever one of these keys changes, until the signal aborts.
 * @param {(keyof State)[]} keys
 * @param {() => unknown} draw
 * @param {AbortSignal} [signal]
 */
export function watch(keys, draw, signal) {
  const watcher = { keys, draw };
  watchers.add(watcher);
  signal?.addEventListener("abort", () => watchers.delete(watcher));
  draw();
}

export function leaveTable() {
  update(NO_TABLE);
}

/** Take all that was the last player's off the screen, before it is next painted. */
export function forgetPlayer() {
  update(NO_PLAYER);
  for (const erase of erasers) erase();
  redraw();
}

/** @param {() => unknown} erase For what a part of the page keeps by itself. */
export function onForget(erase) {
  erasers.push(erase);
}

/**
 * @param {string} key
 * @returns {Wire.GameKind}
 */
export function gameKind(key) {
  const unknown = { key, title: key, description: "", seats: [], options: [] };
  return state.hub?.games.find((game) => game.key === key) ?? unknown;
}

/** Null for a spectator. */
export function mySeat() {
  const seats = state.table?.table.seats ?? [];
  const index = seats.findIndex(({ kind, name }) => kind === "taken" && name === state.me?.name);
  return index < 0 ? null : index;
}

export function myTurn() {
  return Object.keys(state.choices).length > 0;
}

/** Whether the player has a seat in a game that is in play at this tab's table. */
export function isPlaying() {
  return state.table?.table.state === "playing" && !state.table.result && mySeat() !== null;
}

export function isPlayingLive() {
  return isPlaying() && !state.table?.table.clock?.correspondence;
}

/** Whether everyone has moved. Until then a game can be aborted, and not lost. */
export function hasBegun() {
  const steps = state.history?.steps ?? [];
  return (state.table?.names ?? []).every((_, seat) => steps.some((step) => step.seat === seat));
}

/** The game in play that cannot go on without its player. */
export function liveGame() {
  return state.games.find(({ table }) => table.state === "playing" && !table.clock?.correspondence);
}

/**
 * Whether the player waits alone there for whoever comes, and so has nothing to look at.
 * @param {Wire.TableRow} [table]
 */
export function isSeek(table) {
  if (table?.state !== "waiting" || table.private || table.clock?.correspondence) return false;
  const filled = table.seats.filter(({ kind }) => kind !== "open");
  return filled.length === 1 && filled[0].name === state.me?.name;
}

/**
 * Whether it is that of the player's own challenge, which is listed with the others.
 * @param {Wire.TableRow} [table]
 */
export function isOwnChallenge(table) {
  const seated = table?.seats.filter(({ kind }) => kind === "taken") ?? [];
  return !!table?.unanswered && seated.length === 1 && seated[0].name === state.me?.name;
}

/** The number of the table that this tab is at, unless it only waits there with the lobby in view. */
export function shownTable() {
  const table = state.table?.table;
  return state.place && !isSeek(table) && !isOwnChallenge(table) ? state.place.table : null;
}

/** Correspondence games only, since a tab at its table is not sent the list for a live move. */
export function gamesDue() {
  return state.games.filter(({ table, your_move }) => your_move && table.clock?.correspondence);
}

function redraw() {
  const due = [...watchers].filter(({ keys }) => keys.some((key) => changed.has(key)));
  changed.clear();
  for (const watcher of due) if (watchers.has(watcher)) watcher.draw();
}

/** @param {Wire.Clocks | null} clocks */
function withTimestamp(clocks) {
  return clocks && { ...clocks, at: performance.now() };
}

/** @param {Clocks | null} clocks */
function stopped(clocks) {
  if (!clocks) return null;
  return {
    ...clocks,
    left: clocks.left.map((_, seat) => secondsLeft(clocks, seat)),
    running: null,
  };
}

/** @param {Wire.Hold} hold */
function holding({ seat, seconds }) {
  return { seat, deadline: performance.now() + seconds * 1000 };
}

/** @param {Wire.Countdown} [countdown] */
function counting(countdown) {
  return countdown
    ? { ...countdown, deadline: performance.now() + countdown.seconds * 1000 }
    : null;
}

/** @param {Wire.OwnGame} game */
function withDeadline(game) {
  const { seconds_left: left } = game;
  const deadline = left === null ? null : Date.now() + left * 1000;
  return { ...game, deadline, clocks: withTimestamp(game.clocks) };
}

on("hub", (hub) => update({ hub }));
on("welcome", ({ name, room, session, moderator }) => {
  update({ me: { name, account: !!session, moderator }, room });
});
on("census", (census) => update({ census }));
on("people", (people) => update({ people }));
on("tables", (tables) => update({ tables }));
on("featured", (featured) => update({ featured }));
on("entries", ({ entries }) => update({ entries }));
on("games", ({ games }) => update({ games: games.map(withDeadline) }));
on("challenges", (challenges) => update({ challenges }));
on("ended", ({ game }) => {
  update({ ended: [game, ...state.ended.filter(({ id }) => id !== game.id)] });
});
on("arrived", (place) => {
  // Back in the same seat on a new connection, the screen stays, with all that is half done on it.
  const same = JSON.stringify(place) === JSON.stringify(state.place);
  update({ ...NO_TABLE, place: same ? state.place : place });
});
on("left", leaveTable);
on("bye", ({ cause }) => {
  // No time counts while the hub is down. When only the link is, it does.
  if (cause !== "stopping") return;
  const games = state.games.map((game) => ({ ...game, clocks: stopped(game.clocks) }));
  update({ games, clocks: stopped(state.clocks), countdown: null, holds: [] });
});
on("game", (game) => update({ history: new History(game) }));
on("choices", ({ moves }) => update({ choices: moves }));
on("lifted", ({ cell }) => update({ lifted: cell }));
on("info", ({ topic, text }) => {
  if (ANSWERS.includes(topic)) update({ declined: text });
  if (topic === "draw_offered" || topic === "takeback_asked") update({ declined: "" });
});
on("table", (table) => {
  update({ table, clocks: withTimestamp(table.clocks), countdown: counting(table.countdown) });
  update({ holds: (table.holds ?? []).map(holding) });
  if (table.result) update({ choices: {}, lifted: null });
});
on("moved", ({ step, turn, clocks }) => {
  required(state.history).add(step);
  const table = { ...required(state.table), turn, takeback: [] };
  update({
    history: state.history,
    table,
    clocks: withTimestamp(clocks),
    countdown: null,
    declined: "",
    choices: {},
    lifted: null,
  });
});
