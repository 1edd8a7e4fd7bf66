// The standings, and the crosstable, which has the same rows in more detail.

import { button, h } from "../dom.js";
import { confirmThen } from "../parts/dialog.js";
import { engineTag } from "../parts/engine-tag.js";
import { iconButton } from "../parts/icons.js";
import { playerButton } from "../parts/player.js";
import { state } from "../state.js";
import { act, isOver, mayDirect } from "./actions.js";
import { heading } from "./grid.js";
import { points } from "./wording.js";

/** @import { Grid } from "./grid.js" */
/** @typedef {Wire.Events["standings"]} Standings */

/** @type {Record<Wire.TieBreak, [short: string, long: string]>} */
const TIE_BREAKS = {
  buchholz: ["Bh", "Buchholz"],
  sonneborn_berger: ["SB", "Sonneborn-Berger"],
  direct_encounter: ["DE", "Direct encounter"],
  performance: ["Perf", "Performance"],
};
/** @type {Record<Wire.Bye, string>} */
const BYES = { allocated: "Bye", half: "Half-point bye", zero: "Not paired" };
const MAX_SHEET_CELLS = 12;

/**
 * @param {Grid} grid
 * @param {Wire.TournamentRow} summary
 * @param {Standings} standings
 */
export function drawStandings(grid, summary, { tie_breaks, rows }) {
  const begun = summary.stage !== "open";
  const directs = mayDirect(summary) && !isOver(summary);
  /** @type {(row: Wire.StandingRow) => Element} */
  const line = (row) =>
    tableRow(
      row,
      begun ? row.place : row.line,
      begun && [
        h(
          "td.results",
          row.cells.slice(-MAX_SHEET_CELLS).map((cell) => chip(cell, summary, rows)),
        ),
        h("td.points", points(row.points)),
        row.tie_breaks.map((value) => h("td.tie-break", value)),
      ],
      directs && h("td.control", removal(summary, row)),
    );
  const headings = [
    [heading("#", ".place"), heading("Player", ".who-cell")],
    begun && [
      heading("Results", ".results"),
      heading("Pts", ".points", "Points"),
      tie_breaks.map((key) => heading(TIE_BREAKS[key][0], ".tie-break", TIE_BREAKS[key][1])),
    ],
    directs && heading(h("span.unseen", "Remove"), ".control"),
  ];
  grid.draw(headings, rows.map(line));
}

/**
 * A round robin has a column for each opponent, and a Swiss for each round.
 * @param {Grid} grid
 * @param {Wire.TournamentRow} summary
 * @param {Standings} standings
 */
export function drawCrosstable(grid, summary, { rows }) {
  const byOpponent = summary.system === "round-robin";
  const length = byOpponent ? rows.length : (rows[0]?.cells.length ?? 0);
  const columns = Array.from({ length }, (_, index) => index + 1);
  /** @type {(row: Wire.StandingRow, column: number) => Element} */
  const against = ({ line, cells }, column) =>
    h(
      line === column ? "td.self" : "td",
      cells.filter((c) => c.opponent === column).map((c) => chip(c, summary, rows)),
    );
  /** @type {(cell: Wire.ScoreCell) => Element} */
  const inRound = (cell) => {
    const opponent = cell.opponent ? `${cell.opponent}${cell.white ? "w" : "b"}` : "";
    const bye = cell.bye && cell.points ? "bye " : "";
    return h("td", chip(cell, summary, rows, bye + opponent));
  };
  /** @type {(row: Wire.StandingRow) => Element} */
  const line = (row) =>
    tableRow(
      row,
      row.line,
      byOpponent ? columns.map((column) => against(row, column)) : row.cells.map(inRound),
      h("td.points", points(row.points)),
    );
  const headings = [
    [heading("#", ".place"), heading("Player", ".who-cell")],
    columns.map((column) => heading(byOpponent ? column : `R${column}`)),
    heading("Pts", ".points", "Points"),
  ];
  grid.draw(headings, rows.map(line));
}

/** @param {Standings} standings */
export function tieBreakLegend({ tie_breaks }) {
  const names = tie_breaks.map((key) => `${TIE_BREAKS[key][1]} (${TIE_BREAKS[key][0]})`);
  return `Ties are broken by ${names.join(", then ")}.`;
}

/**
 * @param {Wire.StandingRow} row
 * @param {number} number
 * @param {...Dom.Child} cells
 */
function tableRow({ name, rating, status, bot, engine, offline }, number, ...cells) {
  return h(
    name === state.me?.name ? "tr.own" : "tr",
    h("td.place", number),
    h(
      "th.who-cell",
      { scope: "row" },
      bot ? h("span", name) : playerButton(name),
      rating > 0 && h("small.muted", rating),
      engineTag(engine),
      status !== "active" && h("span.tag", status),
      offline && h("span.tag.offline", "offline"),
    ),
    cells,
  );
}

/**
 * @param {Wire.TournamentRow} summary
 * @param {Wire.StandingRow} row
 */
function removal({ number }, { name, status, bot }) {
  if (status === "removed") {
    const readmit = () => act(number, "invite", name);
    return !bot && button("Invite", readmit, ".minor", { "aria-label": `Invite ${name}` });
  }
  const remove = () => act(number, "remove", name);
  return iconButton("close", `Remove ${name}`, () =>
    confirmThen(`Remove ${name}?`, "Remove", remove),
  );
}

/**
 * One game's result.
 * @param {Wire.ScoreCell} cell
 * @param {Wire.TournamentRow} summary
 * @param {Wire.StandingRow[]} rows
 */
function chip(cell, summary, rows, prefix = "") {
  const title = describe(cell, rows);
  return h(`span.chip${lookOf(cell, summary)}`, { title }, prefix + score(cell, summary));
}

/**
 * @param {Wire.ScoreCell} cell
 * @param {Wire.TournamentRow} summary
 */
function score({ points: won, played, bye }, { system }) {
  if (won === null) return "*";
  if (bye) return won ? points(won) : "·";
  if (played || (won && system === "arena")) return points(won);
  return won ? "+" : "−";
}

/**
 * @param {Wire.ScoreCell} cell
 * @param {Wire.TournamentRow} summary
 */
function lookOf({ points: won, played }, { system }) {
  if (!played || won === (system === "arena" ? 1 : 0.5)) return "";
  return won ? ".scored" : ".lost";
}

/**
 * @param {Wire.ScoreCell} cell
 * @param {Wire.StandingRow[]} rows
 */
function describe({ points: won, opponent, played, bye }, rows) {
  if (bye) return BYES[bye];
  const name = rows.find(({ line }) => line === opponent)?.name ?? `number ${opponent}`;
  if (won === null) return `Playing ${name}`;
  return `${played ? "Against" : "A forfeit, against"} ${name}`;
}
