// A player's own part in a tournament.

import { button, field, h } from "../dom.js";
import { confirmThen, dialog } from "../parts/dialog.js";
import { requestForm } from "../parts/forms.js";
import { act, actionButton, isOrganiser, isOver, ownEntry } from "./actions.js";

const MAX_BYES = 2;
/** Until the start, the number of rounds may be left to the size of the field. */
const LIKELY_ROUNDS = 9;

/**
 * How the player stands, and what they can do about it.
 * @param {Wire.TournamentRow} summary
 * @returns {[string, Dom.Nested<Element>]}
 */
export function ownPart(summary) {
  if (isOver(summary)) return ["", null];
  const { number, stage, system } = summary;
  const entry = ownEntry(number);
  const tooLate = entry?.pairs_again === false;
  /** @param {string} label */
  const join = (label) => !tooLate && actionButton(label, number, "join", ".primary");
  switch (entry?.status) {
    case "active": {
      const text =
        stage === "running" && system === "arena"
          ? "You are in, and are paired as soon as an opponent is free."
          : "You are in, and will be brought to each of your games.";
      return [text + byesToCome(summary, entry), [byeButtons(summary, entry), leave(summary)]];
    }
    case "absent":
      if (tooLate) return ["You missed a game, and there are no more to pair.", null];
      return ["You missed a game, and are not being paired.", [join("I'm back"), leave(summary)]];
    case "invited":
      return ["You are invited.", [join("Join"), actionButton("Decline", number, "leave")]];
    case "withdrawn":
      return ["You have withdrawn. Your results stay.", join("Rejoin")];
    case "removed":
    case "barred":
      return ["The organiser has removed you.", null];
  }
  if (summary.by_invitation && !isOrganiser(summary)) return ["Entry is by invitation.", null];
  if (stage === "open" || system === "arena") return ["", join("Join")];
  const late = system === "swiss" && summary.round < (summary.rounds ?? 0);
  return late ? ["You can still join, from the next round.", join("Join")] : ["", null];
}

/** @param {Wire.TournamentRow} summary */
function leave({ number, stage }) {
  if (stage === "open") return actionButton("Leave", number, "leave");
  const withdraw = () => act(number, "leave");
  return button("Withdraw", () => confirmThen("Withdraw from it?", "Withdraw", withdraw));
}

/**
 * @param {Wire.TournamentRow} summary
 * @param {Wire.EntryRow} entry
 */
function byesToCome({ round }, { byes }) {
  const rounds = byes.filter((each) => each > round);
  return rounds.length ? ` You have a half-point bye in round ${rounds.join(" and round ")}.` : "";
}

/**
 * @param {Wire.TournamentRow} summary
 * @param {Wire.EntryRow} entry
 */
function byeButtons({ number, system, round, rounds }, { byes }) {
  const beforeLast = Array.from({ length: (rounds ?? LIKELY_ROUNDS) - 1 }, (_, index) => index + 1);
  const open = beforeLast.filter((each) => each > round && !byes.includes(each));
  const ask = () => byeDialog(number, open);
  return [
    byes.some((each) => each > round) && actionButton("Cancel bye", number, "unbye"),
    system === "swiss" &&
      byes.length < MAX_BYES &&
      open.length > 0 &&
      button("Take a bye", ask, "", { "data-rounds": open.join() }),
  ];
}

/**
 * @param {number} number
 * @param {number[]} rounds
 */
function byeDialog(number, rounds) {
  const options = rounds.map((value) => h("option", { value }, `Round ${value}`));
  dialog("Half-point bye", (close) =>
    requestForm(
      ({ round }) => act(number, "bye", round).then(close),
      h("p.muted", "Sit out a round for half a point: at most twice, and not in the last round."),
      field("Sit out", h("select", { name: "round" }, options)),
      h("button.primary", "Take the bye"),
    ),
  );
}
