// Tournaments in a list: in the lobby, on their own screen, and on a profile.

import { emblem } from "../board/skins.js";
import { button, h, refresh } from "../dom.js";
import { count, day, factLine } from "../format.js";
import { icon } from "../parts/icons.js";
import { olderRows } from "../parts/older-rows.js";
import { link } from "../router.js";
import { ask } from "../socket.js";
import { state, watch } from "../state.js";
import { ownEntry } from "./actions.js";
import { organiseDialog } from "./form.js";
import { ordinal, pointsInWords, progress, terms } from "./wording.js";

/** @type {Partial<Record<Wire.Status, string>>} */
const OWN_TAGS = { active: "Entered", absent: "Absent", invited: "Invited" };

/** @param {AbortSignal} signal */
export function tournamentsPanel(signal) {
  const list = h("ul.rows");
  const draw = () => {
    const { tournaments = [], total = 0 } = state.featured ?? {};
    const more = total - tournaments.length;
    const rest = h("li", h("a.muted", { href: link("tournaments") }, `And ${more} more`));
    refresh(list, tournaments.map(unfinishedRow), more > 0 && rest);
  };
  watch(["featured", "entries"], draw, signal);
  return h(
    "section.card.tournaments-panel",
    h(
      ".title",
      h("h2.grow", "Tournaments"),
      h("a.button", { href: link("tournaments") }, "See all"),
      button("Organise", organiseDialog),
    ),
    list,
  );
}

/**
 * An account's past tournaments. It stays hidden if there are none.
 * @param {string} name
 */
export function tournamentRecord(name) {
  const card = h("section.card", { hidden: true });
  ask("tournaments", { name }).then((listing) => {
    if (!listing.past.length) return;
    card.append(h("h2", "Tournaments"), h("ul.rows", pastRows(listing, name)));
    card.hidden = false;
  });
  return card;
}

/** @param {Wire.TournamentRow} summary */
export function unfinishedRow(summary) {
  const status = ownEntry(summary.number)?.status;
  const tag = status && OWN_TAGS[status];
  const facts = `${progress(summary)} · ${count(summary.players, "player")}`;
  return row(summary, facts, tag && h(status === "active" ? "span.tag.won" : "span.tag.due", tag));
}

/**
 * @param {Wire.Listing} listing
 * @param {string} [name]
 * @returns {HTMLElement[]}
 */
export function pastRows({ past, older }, name) {
  const more = async () => pastRows(await ask("tournaments", { name, before: older }), name);
  return [...past.map(pastRow), ...(older === null ? [] : [olderRows("Older tournaments", more)])];
}

/** @param {Wire.PastRow} past */
function pastRow({ summary, winners, place, points }) {
  const facts = [
    summary.starts && day(summary.starts),
    count(summary.players, "player"),
    winners.length && `Won by ${winners.join(", ")}`,
  ];
  const placing = place !== null && `${ordinal(place)} · ${pointsInWords(points ?? 0)}`;
  const tag = placing && h(place === 1 ? "span.tag.won" : "span.tag", placing);
  return row(summary, factLine(facts), tag);
}

/**
 * @param {Wire.TournamentRow} summary
 * @param {string} facts
 * @param {Dom.Child} tag
 */
function row(summary, facts, tag) {
  const { number, game, name } = summary;
  return h(
    "li",
    h(
      "a.past",
      { href: link("tournament", number), "data-key": `tournament ${number}` },
      emblem(game),
      h(".grow", h("strong", h("bdi", name)), h("p.muted", terms(summary)), h("p", facts)),
      tag,
      icon("forward"),
    ),
  );
}
