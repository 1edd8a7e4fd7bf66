// How a tournament stands: its countdown, and its podium.

import { h, setText } from "../dom.js";
import { count, date, wholeSeconds } from "../format.js";
import { avatar, icon } from "../parts/icons.js";
import { every } from "../timers.js";
import { ordinal, pointsInWords, progress } from "./wording.js";

/** @import { Feed } from "./feed.js" */

const TICK_MS = 250;

/**
 * It keeps itself up to date.
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function statusLine(feed, signal) {
  const [headline, detail] = [h("strong"), h("span.muted")];
  const face = h("strong.time", { role: "timer" });
  const draw = () => {
    if (!feed.overview || !feed.ready) return;
    const { deadline } = feed.overview;
    const [title, more] = describe(feed.overview);
    const left = deadline && (feed.localTime(deadline.at) - performance.now()) / 1000;
    setText(headline, title);
    setText(detail, more);
    setText(face, left === null ? "" : wholeSeconds(left));
  };
  every(TICK_MS, draw, signal);
  const element = h(".progress", h(".grow", { role: "status" }, headline, detail), face);
  return { element, draw };
}

/**
 * Those who share a place share a step.
 * @param {Wire.PodiumRow[]} rows
 */
export function podium(rows) {
  /** @param {number} place */
  const step = (place) => {
    const sharing = rows.filter((row) => row.place === place);
    return h(
      `li.place-${place}`,
      place === 1 && h("span.crown", icon("crown")),
      sharing.length === 1 && avatar(sharing[0].name),
      sharing.map(({ name }) => h("strong.name", name)),
      h("span.muted", pointsInWords(sharing[0].points)),
      h("span.step", ordinal(place)),
    );
  };
  const places = [...new Set(rows.map(({ place }) => place))];
  return places.length > 0 && h("ul.podium", { "aria-label": "Podium" }, places.map(step));
}

/** @param {Wire.Events["overview"]} overview */
function describe({ summary, deadline, playing, waiting, offline }) {
  const { stage, paused, starts, ended, round, rounds, organiser, system } = summary;
  const boards = [
    (playing || !waiting) && `${count(playing, "game")} in play`,
    waiting && `${count(waiting, "board")} waiting`,
  ];
  const [games, busy] = [boards.filter(Boolean).join(", "), playing + waiting > 0];
  const missing = offline ? ` · ${count(offline, "player")} offline` : "";
  if (stage === "open") {
    if (starts) return ["Starts in", date(starts) + missing];
    return [progress(summary), `${organiser} will start it${missing}`];
  }
  if (stage !== "running") return [progress(summary), ended ? date(ended) : ""];
  if (paused) return ["Paused", `Nobody is paired until it goes on${busy ? `. ${games}` : ""}`];
  switch (deadline?.awaiting) {
    case "round":
      return ["Next round in", `Round ${round + 1} of ${rounds}`];
    case "end":
      return ["Time left", games];
    case "players":
      return ["Too few players are here", "Unless others come back, it ends in"];
  }
  if (system === "arena") return ["Time is up", games];
  return busy ? [progress(summary), games] : ["Pairing the next round…", ""];
}
