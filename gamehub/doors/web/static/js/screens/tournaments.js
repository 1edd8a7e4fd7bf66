// The tournaments that are running, coming and past.

import { button, fill, h, refresh } from "../dom.js";
import { ask } from "../socket.js";
import { state, watch } from "../state.js";
import { every } from "../timers.js";
import { organiseDialog } from "../tournaments/form.js";
import { pastRows, unfinishedRow } from "../tournaments/lists.js";

const POLL_MS = 5000;

/** @param {AbortSignal} signal */
export function tournamentsScreen(signal) {
  const [unfinished, past] = [h(".stack"), h("ul.rows")];
  const archive = h("section.card", { hidden: true }, h("h2", "Past"), past);
  let shownPast = "";
  let loading = false;
  /** @type {(title: string, rows: Wire.TournamentRow[]) => Element | false} */
  const section = (title, rows) =>
    rows.length > 0 && h("section.card", h("h2", title), h("ul.rows", rows.map(unfinishedRow)));

  /** @param {Wire.Listing} listing */
  function draw(listing) {
    /** @param {Wire.Stage} wanted */
    const at = (wanted) => listing.unfinished.filter(({ stage }) => stage === wanted);
    refresh(
      unfinished,
      section("Running", at("running")),
      section("Coming up", at("open")),
      !listing.unfinished.length && h("p.card.empty", "None is on now. Organise one in a minute."),
    );
    archive.hidden = !listing.past.length;
    // Older pages that were opened stay, unless the first has changed.
    if (shownPast !== JSON.stringify(listing.past)) fill(past, pastRows(listing));
    shownPast = JSON.stringify(listing.past);
  }

  async function load() {
    if (loading || !state.online || (shownPast && document.hidden)) return;
    loading = true;
    try {
      draw(await ask("tournaments", {}));
    } finally {
      loading = false;
    }
  }

  every(POLL_MS, load, signal);
  watch(["online", "entries"], load, signal);
  return h(
    ".reading",
    h(".title", h("h1", "Tournaments"), button("New tournament", organiseDialog, ".primary")),
    unfinished,
    archive,
  );
}
