// How a rating has moved: a line with a point for each rated game, and the same as a table.

import { h, svg } from "../dom.js";
import { date, day } from "../format.js";

/** The scale is cut into at most this many steps, each of a round size. */
const MAX_STEPS = 4;
const STEP_SIZES = [10, 25, 50, 100, 250, 500, 1000];

/**
 * @param {string} title The game's.
 * @param {Wire.PastRating[]} past Oldest first, and not empty.
 * @param {number} present
 */
export function ratingGraph(title, past, present) {
  const ratings = [...past.map(({ rating }) => rating), present];
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const marks = scale(lowest, highest);
  const [top, bottom] = [marks[0], marks[marks.length - 1]];
  /** @param {number} rating */
  const y = (rating) => ((100 * (top - rating)) / (top - bottom)).toFixed(1);
  const points = ratings.map((each, n) => `${((100 * n) / past.length).toFixed(1)},${y(each)}`);
  const plot = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("polygon", { points: `0,100 ${points.join(" ")} 100,100` }),
    svg("path", { d: marks.map((mark) => `M0 ${y(mark)}H100`).join("") }),
    svg("polyline", { points: points.join(" ") }),
  );
  const since = day(past[0].time);
  const summary =
    `${title} rating: from ${ratings[0]} on ${since} to ${present} now. ` +
    `Lowest ${lowest}, highest ${highest}.`;
  return [
    h(
      ".graph",
      { role: "img", "aria-label": summary },
      h(".marks", marks.map(label)),
      plot,
      h(".dates", [since, "Now"].map(label)),
    ),
    h("details", h("summary", "Rating history"), table(title, past)),
  ];
}

/** @param {string | number} text */
function label(text) {
  return h("span", text);
}

/**
 * Round numbers that enclose the range, highest first.
 * @param {number} lowest
 * @param {number} highest
 */
function scale(lowest, highest) {
  const step = STEP_SIZES.find((size) => highest - lowest < size * (MAX_STEPS - 1)) ?? 5000;
  const [first, last] = [Math.floor(highest / step) + 1, Math.floor(lowest / step)];
  return Array.from({ length: first - last + 1 }, (_, index) => (first - index) * step);
}

/**
 * @param {string} title
 * @param {Wire.PastRating[]} past
 */
function table(title, past) {
  const headings = ["Game began", "Rating"].map((text) => h("th", { scope: "col" }, text));
  const rows = past.map(({ time, rating }) => h("tr", h("td", date(time)), h("td", rating)));
  return h(
    ".figures",
    { role: "group", tabindex: 0, "aria-label": `${title} ratings` },
    h("table", h("thead", h("tr", headings)), h("tbody", rows.reverse())),
  );
}
