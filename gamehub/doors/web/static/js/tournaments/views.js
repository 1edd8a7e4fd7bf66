// The tabs of a tournament's page. Only the one on show is followed.

import { required } from "../assert.js";
import { button, fill, h, refresh } from "../dom.js";
import { capital } from "../format.js";
import { link, route } from "../router.js";
import { tickForfeits } from "./board-state.js";
import { Grid } from "./grid.js";
import { Miniatures } from "./miniatures.js";
import { pager } from "./pager.js";
import { byesLine, drawPairings } from "./pairings.js";
import { drawCrosstable, drawStandings, tieBreakLegend } from "./standings.js";

/** @import { Feed, Parts } from "./feed.js" */

const TABS = /** @type {const} */ (["standings", "pairings", "crosstable", "boards"]);
const FORFEITS = "+ and − are forfeits.";
const SWISS_LEGEND = `7w1 is a win against number 7, moving first. ${FORFEITS} · is a round not played.`;
const MONRAD = "This round was paired by the Monrad system, in place of the Dutch.";

export class Views {
  #tabs = h("nav.tabs", { "aria-label": "Tournament" });
  #above = h(".above");
  #body = h("div");
  #below = h(".below");
  element = h("section.card.stack", this.#tabs, this.#above, this.#body, this.#below);
  #grids = {
    standings: new Grid(".ranking", "Standings"),
    crosstable: new Grid(".crosstable", "Crosstable"),
    pairings: new Grid(".pairings", "Pairings"),
  };
  #tab = chosenTab();
  #page = 0;
  /** @type {number | null} Null keeps to the latest. */
  #round = null;
  #feed;
  #boards;
  #tickForfeits;

  /**
   * @param {Feed} feed
   * @param {AbortSignal} signal
   */
  constructor(feed, signal) {
    this.#feed = feed;
    this.#boards = new Miniatures(feed, signal);
    this.#tickForfeits = tickForfeits(this.#grids.pairings.element, feed, signal);
    const onRoute = () => {
      if (this.#tab === chosenTab()) return;
      [this.#tab, this.#round] = [chosenTab(), null];
      feed.pairings = feed.miniatures = null;
      this.#turnTo(0);
      this.draw();
    };
    addEventListener("hashchange", onRoute, { signal });
  }

  /** @returns {Parts} */
  parts() {
    if (this.#tab === "pairings") return { pairings: this.#page, round: this.#round };
    return this.#tab === "boards" ? { miniatures: this.#page } : { standings: this.#page };
  }

  draw() {
    if (!this.#feed.overview) return;
    const { summary } = this.#feed.overview;
    const shown = this.#tab === "boards" ? this.#boards : this.#grids[this.#tab];
    if (this.#body.firstChild !== shown.element) fill(this.#body, shown.element);
    const tabs = TABS.filter((tab) => tab !== "crosstable" || summary.system !== "arena");
    refresh(
      this.#tabs,
      tabs.map((tab) => this.#tabLink(tab, summary)),
    );
    refresh(this.#above, this.#tab === "pairings" && summary.round > 1 && this.#rounds(summary));
    const notes = this.#drawBody(summary);
    this.#body.hidden = !notes;
    refresh(this.#below, notes);
  }

  /**
   * Returns what goes beneath it, or null if it has yet to come.
   * @param {Wire.TournamentRow} summary
   * @returns {Dom.Nested<Element>}
   */
  #drawBody(summary) {
    const { standings, pairings, miniatures, ownPage } = this.#feed;
    /** @param {number} page */
    const turnTo = (page) => this.#turnTo(page);
    const none = h("p.empty", summary.stage === "open" ? "It has not started." : "No games now.");
    if (this.#tab === "boards") {
      this.#boards.draw();
      return miniatures && [!miniatures.boards.length && none, pager(miniatures, turnTo)];
    }
    if (this.#tab === "pairings") {
      if (!pairings) return null;
      drawPairings(this.#grids.pairings, summary, pairings);
      this.#tickForfeits();
      const monrad =
        this.#feed.overview?.monrad_rounds.includes(pairings.round) && h("p.muted", MONRAD);
      return [!pairings.boards.length && none, byesLine(pairings), monrad, pager(pairings, turnTo)];
    }
    if (!standings) return null;
    const cross = this.#tab === "crosstable";
    (cross ? drawCrosstable : drawStandings)(this.#grids[this.#tab], summary, standings);
    const legend = cross
      ? summary.system === "swiss"
        ? SWISS_LEGEND
        : FORFEITS
      : tieBreakLegend(standings);
    return [
      !standings.rows.length && h("p.empty", "Nobody has joined yet."),
      pager(standings, turnTo, ownPage !== null && button("Find me", () => this.#findOwn())),
      summary.stage !== "open" && h("small.muted", legend),
    ];
  }

  /**
   * @param {(typeof TABS)[number]} tab
   * @param {Wire.TournamentRow} summary
   */
  #tabLink(tab, { number, stage, system }) {
    const href = link("tournament", number, tab);
    let label = capital(tab);
    if (tab === "standings" && stage === "open") label = "Players";
    if (tab === "pairings" && system === "arena") label = "Games";
    return h("a", { href, "aria-current": tab === this.#tab && "page", "data-key": tab }, label);
  }

  /** @param {Wire.TournamentRow} summary */
  #rounds({ round: latest }) {
    const buttons = Array.from({ length: latest }, (_, index) => {
      const round = index + 1;
      const choose = () => {
        this.#round = round === required(this.#feed.overview).summary.round ? null : round;
        this.#turnTo(0);
      };
      const current = round === (this.#round ?? latest) && "true";
      return button(String(round), choose, "", {
        "aria-label": `Round ${round}`,
        "aria-current": current,
      });
    });
    return h(".tabs", { role: "group", "aria-label": "Rounds" }, h("span.muted", "Round"), buttons);
  }

  /** The player may have changed places since the hub last said where they are. */
  async #findOwn() {
    await this.#feed.show(this.parts());
    await this.#turnTo(this.#feed.ownPage ?? 0);
    this.#body.querySelector(".own")?.scrollIntoView({ block: "center" });
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = page;
    return this.#feed.show(this.parts());
  }
}

function chosenTab() {
  return TABS.find((tab) => tab === route()[2]) ?? "standings";
}
