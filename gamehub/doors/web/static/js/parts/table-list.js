// The rooms, and the tables in the one that we are in.

import { emblem } from "../board/skins.js";
import { button, h, refresh } from "../dom.js";
import { count, factLine } from "../format.js";
import { ask, command } from "../socket.js";
import { gameKind, isSeek, state, update, watch } from "../state.js";
import { engineTag } from "./engine-tag.js";
import { playerButton } from "./player.js";
import { ratingTag } from "./rating.js";
import { tableFacts } from "./table-facts.js";

/** @param {AbortSignal} signal */
export function tablesPanel(signal) {
  const rooms = h(".tabs", { role: "group", "aria-label": "Rooms" });
  const list = h("ul.rows");
  watch(["room", "census"], () => refresh(rooms, state.hub?.rooms.map(roomButton)), signal);
  watch(["tables", "games"], () => state.tables && refresh(list, rows(state.tables)), signal);
  return h("section.card", h("h2", "Rooms and tables"), rooms, list);
}

/**
 * @param {Wire.RoomRow} row
 * @param {number} room
 */
function roomButton({ name, description }, room) {
  const [players, tables] = state.census?.rooms[room] ?? [0, 0];
  const attributes = {
    onclick: () => ask("enter", { room }).then(() => update({ room })),
    title: `${description} ${count(players, "player")}, ${count(tables, "table")}.`,
    "aria-current": room === state.room && "true",
    "data-key": `room ${room}`,
  };
  return h("button", attributes, name, players > 0 && h("span.total", players.toLocaleString()));
}

/** @param {Wire.Events["tables"]} message */
function rows({ tables, more }) {
  if (!tables.length) return h("li.empty", "No tables here yet. Pick a game to open one.");
  return [tables.map(row), more && h("li.empty", "There are more. Find a player to watch theirs.")];
}

/** @param {Wire.TableRow} table */
function row(table) {
  const { number, game, seats, locked, description } = table;
  const open = seats.filter(({ kind }) => kind === "open").length;
  const joinable = table.state === "waiting" && open > 0;
  const names = seats
    .filter(({ name }) => name)
    .map(({ kind, name, rating, engine }, index) => [
      index > 0 && (joinable ? ", " : " v "),
      kind === "bot" ? name : playerButton(name),
      !!engine && [" ", engineTag(engine)],
      !!rating && [" ", ratingTag(rating)],
    ]);
  const own = state.games.some((game) => game.table.number === number);
  const [label, verb] = own ? ["Open", "go"] : joinable ? ["Join", "join"] : ["Watch", "watch"];
  const look = joinable && !own ? ".primary" : "";
  const facts = [gameKind(game).title, ...tableFacts(table), joinable && count(open, "open seat")];
  return h(
    "li",
    emblem(game),
    h(".grow", h("strong", names), h("p.muted", factLine([`#${number}`, ...facts, description]))),
    (own || !locked) &&
      !isSeek(table) &&
      button(label, () => command(`${verb} ${number}`), look, {
        "data-key": `table ${number}`,
        "aria-label": `${label} table ${number}`,
      }),
  );
}
