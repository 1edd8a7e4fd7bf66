// A round's boards, and the organiser's ruling on one.

import { skinOf } from "../board/skins.js";
import { button, h } from "../dom.js";
import { dialog } from "../parts/dialog.js";
import { requestForm } from "../parts/forms.js";
import { link } from "../router.js";
import { command } from "../socket.js";
import { state } from "../state.js";
import { act, mayDirect } from "./actions.js";
import { awaitedNote, stateOf } from "./board-state.js";
import { heading } from "./grid.js";
import { boardNumber, pointsInWords, result } from "./wording.js";

/** @import { Grid } from "./grid.js" */

/**
 * @param {Grid} grid
 * @param {Wire.TournamentRow} summary
 * @param {Wire.Events["pairings"]} pairings
 */
export function drawPairings(grid, summary, { boards }) {
  const [first, second] = skinOf(summary.game).sides ?? ["First", "Second"];
  const directs = mayDirect(summary) && summary.stage !== "cancelled";
  /** @type {(board: Wire.BoardRow) => Element} */
  const line = (board) => {
    const { names, outcome, label } = board;
    const rule = () => resultDialog(summary, board);
    /** @param {number} seat */
    const note = (seat) =>
      board.awaited
        .filter((each) => each.seat === seat)
        .map((each) => awaitedNote(each, "Awaited"));
    return h(
      isOwn(board) ? "tr.own" : "tr",
      h("td.place", boardNumber(board)),
      h("td.first", names[0], note(0)),
      h("td.outcome", outcome ? result(outcome) : h("span.tag", stateOf(board))),
      h("td.second", names[1], note(1)),
      h(
        "td.control",
        opener(board),
        directs &&
          button("Result", rule, "", {
            "aria-label": `Result of board ${label}`,
            "data-key": `result ${label}`,
            "data-state": `${board.moved} ${board.offline} ${outcome}`,
          }),
      ),
    );
  };
  const headings = [
    [heading("#", ".place", "Board"), heading(first, ".first"), heading("Result", ".outcome")],
    [heading(second, ".second"), heading(h("span.unseen", "Game"), ".control")],
  ];
  grid.draw(headings, boards.map(line));
}

/** @param {Wire.Events["pairings"]} pairings */
export function byesLine({ byes }) {
  const named = byes.map(({ name, points }) => `${name} (${pointsInWords(points)})`);
  return named.length > 0 && h("p.byes", `Sitting out: ${named.join(", ")}`);
}

/** @param {Wire.BoardRow} board */
export function isOwn({ names }) {
  return names.some((name) => name === state.me?.name);
}

/**
 * Its table while there is one, and then its replay.
 * @param {Wire.BoardRow} board
 */
export async function openBoard(board) {
  const { table, game_id: id } = board;
  if (table !== null) await command(`${isOwn(board) ? "join" : "watch"} ${table}`);
  if (table !== null || id !== null) location.hash = id === null ? link() : link("game", id);
}

/** @param {Wire.BoardRow} board */
function opener(board) {
  const { table, game_id: id, label } = board;
  if (table === null && id === null) return null;
  const text = id !== null ? "Replay" : isOwn(board) ? "Play" : "Watch";
  const attributes = { "aria-label": `${text} board ${label}`, "data-key": `${label} ${table}` };
  return button(text, () => openBoard(board), text === "Play" ? ".primary" : "", attributes);
}

/**
 * @param {Wire.TournamentRow} summary
 * @param {Wire.BoardRow} board
 */
function resultDialog({ number }, board) {
  const { label, names, outcome, moved, offline } = board;
  const [white, black] = names;
  const proposes = isOwn(board) && !state.me?.moderator;
  /** @type {(value: Wire.BoardOutcome, text: string) => Element} */
  const choice = (value, text) =>
    h(
      "label.check",
      h("input", {
        type: "radio",
        name: "outcome",
        value,
        checked: value === outcome,
        required: true,
      }),
      h("strong", result(value)),
      text,
    );
  dialog(`Board ${label}: ${white} v ${black}`, (close) =>
    requestForm(
      (fields, submitter) =>
        (submitter?.getAttribute("value") === "offline"
          ? act(number, "offline", label)
          : act(number, "result", label, fields.outcome)
        ).then(close),
      h(
        ".outcomes",
        { role: "radiogroup", "aria-label": "Result" },
        [choice("1-0", `${white} won`), choice("1/2-1/2", "Drawn"), choice("0-1", `${black} won`)],
        [choice("+-", `${black} forfeits`), choice("-+", `${white} forfeits`)],
        choice("--", "Both forfeit"),
      ),
      isOwn(board) && h("p.warning", ownBoardWarning(board, proposes)),
      moved && !outcome && h("p.warning", inPlayWarning(proposes)),
      outcome && h("p.muted", "A correction changes the standings, but no pairing or rating."),
      h(
        ".buttons",
        h("button.primary", proposes ? "Send result" : "Save result"),
        !(moved || offline || outcome) &&
          h("button", { value: "offline", formnovalidate: true }, "Play on a real board"),
      ),
    ),
  );
}

/**
 * @param {Wire.BoardRow} board
 * @param {boolean} proposes
 */
function ownBoardWarning({ names, outcome }, proposes) {
  const opponent = names.find((name) => name !== state.me?.name);
  const concession = outcome ? "a correction that only gives points away" : `a win for ${opponent}`;
  return proposes
    ? `You play on this board, so only ${concession} counts at once. ` +
        `Any other result is a proposal, which counts if ${opponent} agrees.`
    : `You play on this board, so any result but ${concession} is announced to all the players.`;
}

/** @param {boolean} proposes */
function inPlayWarning(proposes) {
  const stops = proposes
    ? "A proposal leaves it running, and ends with the next move. A result that counts stops it"
    : "Giving a result stops it";
  return `This game is in play. ${stops}, though a rated game may go on for the ratings alone.`;
}
