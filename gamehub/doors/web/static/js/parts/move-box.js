// Playing from the keyboard: a box to type a move in, and questions for a screen reader to answer.

import { skinOf } from "../board/skins.js";
import { describeLastMove, describePosition } from "../board/speech.js";
import { closest, form, h } from "../dom.js";
import { movedOn } from "../refusal.js";
import { ask, Refusal } from "../socket.js";
import { mySeat, state, watch } from "../state.js";
import { secondsLeft, spokenTime } from "./clocks.js";

/** @import { History } from "../board/history.js" */

const HINT = "Type a move and press Enter. Or type clock, last, board or moves to hear them.";

/** @type {Record<string, (message: Wire.Events["table"], history: History) => string>} */
const QUESTIONS = {
  clock: readClocks,
  last: ({ table, names }, history) => describeLastMove(skinOf(table.game), history, names),
  board: ({ table }, history) => describePosition(skinOf(table.game), history),
  moves: () => Object.keys(state.choices).sort().join(", ") || "It is not your move.",
};
/** @type {Record<string, string>} */
const KEYS = { c: "clock", l: "last", b: "board" };

/**
 * @param {(move: string) => Promise<void>} play
 * @param {AbortSignal} signal
 */
export function moveBox(play, signal) {
  const reply = h(".reply", { "aria-live": "polite" });
  const input = h("input", {
    name: "move",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    maxlength: 64,
    placeholder: "Type a move",
    title: HINT,
    "aria-label": "Type a move",
  });

  /** @param {string} question */
  function answer(question) {
    const { table, history } = state;
    if (table && history) reply.replaceChildren(h("p.muted", QUESTIONS[question](table, history)));
  }

  /** @param {Dom.Fields} fields */
  async function submit(fields) {
    const [text, { choices, place, history }] = [fields.move.trim(), state];
    if (!text) return;
    input.value = "";
    reply.replaceChildren();
    const isMove = Object.hasOwn(choices, text);
    if (!isMove && Object.hasOwn(QUESTIONS, text.toLowerCase())) return answer(text.toLowerCase());
    const seen = [...(history?.steps ?? [])];
    try {
      const move = isMove ? text : await ask("parse", { text, table: place?.table });
      if (state.history?.since(seen)?.length !== 0) throw movedOn();
      await play(move);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      reply.replaceChildren(h("p.problem", { "data-cause": refusal.cause }, refusal.message));
      input.value ||= text;
      input.select();
    }
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    if (altKey || ctrlKey || metaKey || !closest(target, ".stage .board")) return;
    if (Object.hasOwn(KEYS, key)) answer(KEYS[key]);
    else if (key === "m") {
      event.preventDefault();
      input.focus();
    }
  }

  addEventListener("keydown", onKey, { signal });
  watch(["history"], () => reply.replaceChildren(), signal);
  return form(".move-box", submit, input, reply);
}

/** @param {Wire.Events["table"]} message */
function readClocks({ names }) {
  const { clocks } = state;
  if (!clocks) return "This game has no clock.";
  const readings = names.map((name, seat) => {
    return `${seat === mySeat() ? "You" : name}: ${spokenTime(secondsLeft(clocks, seat))}.`;
  });
  return readings.join(" ");
}
