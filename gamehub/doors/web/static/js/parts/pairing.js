// Asking for any opponent with one click, and waiting for one with the lobby in view.

import { emblem } from "../board/skins.js";
import { button, h, refresh } from "../dom.js";
import { ask, command } from "../socket.js";
import { gameKind, isSeek, state, watch } from "../state.js";
import { addBot } from "./bot-level.js";
import { chosenClock, USUAL_CLOCKS } from "./clock-field.js";
import { dialog } from "./dialog.js";
import { invitationPanel } from "./invitations.js";
import { tableFacts } from "./table-facts.js";
import { gameSelect } from "./terms.js";

export function quickPairing() {
  const select = gameSelect({ "aria-label": "Game for quick pairing" });
  const clocks = Object.entries(USUAL_CLOCKS).map(([clock, speed]) => {
    const onclick = () => ask("play", { game: select.value, clock: chosenClock({ clock }) });
    return h("button", { onclick }, h("strong", clock), " ", h("small.muted", speed));
  });
  return h("section.card.quick", h("h2", "Quick pairing"), select, h(".clocks", clocks));
}

/** @param {AbortSignal} signal */
export function seekPanel(signal) {
  const panel = h("section.seek", { hidden: true, "aria-label": "Your open table" });
  const draw = () => {
    const table = state.games.map((game) => game.table).find(isSeek);
    const appears = panel.hidden && table;
    refresh(panel, table && seek(table));
    panel.hidden = !table;
    if (appears) panel.scrollIntoView({ block: "nearest" });
  };
  watch(["games", "place"], draw, signal);
  return panel;
}

/** @param {Wire.TableRow} table */
function seek(table) {
  const token = state.place?.table === table.number && state.place.invitation;
  const facts = [gameKind(table.game).title, ...tableFacts(table)];
  return [
    emblem(table.game),
    h(
      ".grow",
      h("strong", { role: "status" }, "Waiting for an opponent…"),
      h("p.muted", facts.join(" · ")),
    ),
    button("Cancel", () => command(`leave ${table.number}`), "", { "data-table": table.number }),
    !!token &&
      h(
        ".buttons",
        addBot(),
        button("Invite", () => dialog("Your open table", () => invitationPanel(token))),
      ),
  ];
}
