// A tournament for a room to watch: every board, the leaders and the countdown, on one screen.

import { button, h, refresh, setText, setVars } from "../dom.js";
import { engineTag } from "../parts/engine-tag.js";
import { hubIsLocal, link } from "../router.js";
import { every } from "../timers.js";
import { isOrganiser } from "../tournaments/actions.js";
import { pinScreen } from "../tournaments/at-table.js";
import { Feed } from "../tournaments/feed.js";
import { Miniatures } from "../tournaments/miniatures.js";
import { podium, statusLine } from "../tournaments/status.js";
import { points, terms } from "../tournaments/wording.js";

const PAGE_MS = 15_000;
/** These match tournaments.css. */
const [GAP_PX, CAPTIONS_PX] = [16, 56];

/**
 * @param {AbortSignal} signal
 * @param {string} [about] The tournament's number.
 */
export function projectorScreen(signal, about = "") {
  if (!/^\d{1,15}$/.test(about)) return h("p.card.empty", "There is no such tournament.");
  const feed = new Feed(Number(about), draw, signal);
  const [status, boards] = [statusLine(feed, signal), new Miniatures(feed, signal)];
  const [name, facts, notice, leaders] = [h("h1"), h("p.muted"), h(".interlude"), h("ul.leaders")];
  const wall = h(".wall", boards.element, notice);
  const page = link("tournament", about);

  function draw() {
    const { overview, standings, miniatures, problem } = feed;
    if (!overview) return setText(name, problem);
    const { summary } = overview;
    // An organiser who also plays has another tab for that.
    pinScreen(isOrganiser(summary));
    setText(name, summary.name);
    const paged = miniatures && miniatures.pages > 1;
    const where = paged ? ` · Page ${miniatures.page + 1} of ${miniatures.pages}` : "";
    setText(facts, terms(summary) + where);
    refresh(notice, podium(overview.podium), summary.stage === "open" && howToJoin(page));
    notice.hidden = !notice.childElementCount;
    boards.element.hidden = !notice.hidden;
    refresh(leaders, standings?.rows.map(leader));
    status.draw();
    boards.draw();
    fit();
  }

  /** The number of columns that makes the boards largest. */
  function fit() {
    const total = boards.element.childElementCount;
    const layouts = Array.from({ length: total }, (_, index) => {
      const [columns, rows] = [index + 1, Math.ceil(total / (index + 1))];
      const width = (wall.clientWidth + GAP_PX) / columns - GAP_PX;
      const height = (wall.clientHeight + GAP_PX) / rows - GAP_PX - CAPTIONS_PX;
      return Math.floor(Math.min(width, height * boards.aspect));
    });
    const widest = Math.max(0, ...layouts);
    setVars(wall, { width: `${widest}px`, across: layouts.indexOf(widest) + 1 });
  }

  function turnPage() {
    const { page: shown = 0, pages = 1 } = feed.miniatures ?? {};
    if (pages > 1) feed.show({ standings: 0, miniatures: (shown + 1) % pages });
  }

  every(PAGE_MS, turnPage, signal);
  const sizes = new ResizeObserver(fit);
  sizes.observe(wall);
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    pinScreen(false);
    if (document.fullscreenElement) document.exitFullscreen();
  });
  feed.start({ standings: 0, miniatures: 0 });
  const enlarge = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  const tools = h(
    ".buttons",
    document.fullscreenEnabled && button("Full screen", enlarge),
    h("a.button", { href: page }, "Close"),
  );
  return h(".projector", h(".masthead", name, facts), status.element, wall, leaders, tools);
}

/**
 * A loopback address would lead everyone in the room to their own device.
 * @param {string} page
 */
function howToJoin(page) {
  if (!hubIsLocal) return h("p", "Join at ", h("strong", new URL(page, location.href).href));
  const advice = "To show the room a link, open this page at this machine's network address.";
  return [h("p", "Join under ", h("strong", "Tournaments")), h("p.muted.advice", advice)];
}

/** @param {Wire.StandingRow} row */
function leader(row) {
  return h(
    "li",
    h("span.muted", row.place),
    h("span.name", row.name),
    engineTag(row.engine),
    row.offline && h("span.tag.offline", "offline"),
    h("strong", points(row.points)),
  );
}
