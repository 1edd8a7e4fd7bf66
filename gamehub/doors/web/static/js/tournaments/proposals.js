// A result that an organiser gives their own board, as its two players see it.

import { button, h } from "../dom.js";
import { state } from "../state.js";
import { act } from "./actions.js";
import { resultInWords } from "./wording.js";

/**
 * Nothing for anyone else.
 * @param {number} number
 * @param {Wire.ProposalRow} proposal
 * @param {Dom.Child} [title] The tournament's, where the screen does not give it.
 */
export function proposalNotice(number, { label, names, outcome, seat }, title) {
  const own = names.indexOf(state.me?.name ?? "");
  if (own < 0) return null;
  const asked = own === seat;
  const result = h("strong", inWords(outcome, names));
  const who = asked ? `${names[1 - seat]} proposes` : `Waiting for ${names[seat]} to agree to`;
  /** @type {(text: string, look: "" | ".primary", action: string, ...words: string[]) => Element} */
  const answer = (text, look, action, ...words) =>
    button(text, () => act(number, action, label, ...words), look, {
      // The focus must not pass to the button of another proposal.
      "data-key": `${action} ${number} ${label} ${outcome}`,
    });
  return h(
    ".notice.live.entry.proposal",
    h("p.grow", `${who} a result for board ${label}`, title && [" of ", title], ": ", result, "."),
    h(
      ".buttons",
      asked && answer("Agree", ".primary", "agree", outcome),
      answer(asked ? "Decline" : "Withdraw proposal", "", "decline"),
    ),
  );
}

/**
 * @param {Wire.BoardOutcome} outcome
 * @param {string[]} names
 */
function inWords(outcome, names) {
  if (outcome === "1/2-1/2") return "a draw";
  const winner = outcome.split("-").indexOf("1");
  return winner < 0 ? resultInWords(outcome, names) : `${names[winner]} won`;
}
