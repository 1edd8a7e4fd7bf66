// For one who is out of a game that goes on with a bot in their seat.

import { emblem } from "../board/skins.js";
import { button, fill, h } from "../dom.js";
import { command, on } from "../socket.js";
import { gameKind, mySeat, onForget, state } from "../state.js";
import { iconButton } from "./icons.js";

export function dropoutNotice() {
  const element = h("div");
  const dismiss = () => fill(element);
  /** @type {Element | null} Made beforehand, since `left` takes the table out of the state. */
  let notice = null;
  on("info", ({ topic }) => {
    if (topic !== "dropped_out" || !state.table || mySeat() === null) return;
    const { number, game } = state.table.table;
    const where = state.place?.invitation ?? number;
    notice = h(
      ".notice",
      emblem(game),
      h(
        ".grow",
        h("strong", `You are out of the game of ${gameKind(game).title}.`),
        h("p.muted", "A bot plays on in your seat."),
      ),
      button("Watch", () => command(`watch ${where}`), "", { "aria-label": "Watch the rest" }),
      iconButton("close", "Dismiss", dismiss),
    );
  });
  on("left", ({ reason }) => {
    if (reason === "game_over") fill(element, notice);
    notice = null;
  });
  on("arrived", dismiss);
  on("ended", dismiss);
  onForget(dismiss);
  return element;
}
