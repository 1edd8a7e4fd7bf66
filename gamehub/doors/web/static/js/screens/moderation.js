// A moderator's page: the reports that wait, and the bans and mutes in force.

import { button, field, fill, form, h } from "../dom.js";
import { moderateDialog, nameInput } from "../parts/moderation.js";
import { ask, command, on, Refusal } from "../socket.js";

/** @param {AbortSignal} signal */
export function moderationScreen(signal) {
  const lists = h(".reading");

  async function draw() {
    try {
      fill(lists, sections(await ask("oversee", {})));
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      fill(lists, h("p.card.empty", refusal.message));
    }
  }

  /** @type {number | undefined} */
  let timer;
  const drawSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(draw);
  };
  on("info", ({ topic }) => (topic === "report" || topic === "done") && drawSoon(), signal);
  on("welcome", drawSoon, signal);
  drawSoon();
  const lookUp = form(
    ".stack",
    ({ player }) => moderateDialog(player),
    field("A name, address or network", h(".joined", nameInput(), h("button", "Look up"))),
  );
  return h(".reading.moderation", h("h1", "Moderation"), h("section.card", lookUp), lists);
}

/** @param {Wire.Moderation} moderation */
function sections({ reports, more_reports, sanctions, more_sanctions }) {
  return [
    section("Reports", reports.map(report), more_reports && "Close some to see older ones."),
    section("Bans and mutes", sanctions.map(sanction), more_sanctions && "/bans finds the others."),
  ];
}

/**
 * @param {string} title
 * @param {Element[]} rows
 * @param {string | false} more
 */
function section(title, rows, more) {
  const note = rows.length ? more : "None.";
  return h("section.card", h("h2", title), h("ul.rows", rows, note && h("li.empty", note)));
}

/** @param {Wire.ReportRow} row */
function report({ id, name, text, lines }) {
  const chat = lines.map((line) => h("p.muted", h("bdi", line)));
  return h(
    "li",
    h(".grow", h("strong", text), chat),
    button("Moderate", () => moderateDialog(`${name}#${id}`)),
    button("Close report", () => command(`close-report ${id}`)),
  );
}

/** @param {Wire.SanctionRow} row */
function sanction({ penalty, target, text }) {
  const lift = () => command(`un${penalty} ${target}`);
  return h("li", h(".grow", text), button("Lift", lift));
}
