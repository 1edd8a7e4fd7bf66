// One tournament's page.

import { emblem } from "../board/skins.js";
import { button, find, h, refresh, setText } from "../dom.js";
import { count, factLine } from "../format.js";
import { dialog } from "../parts/dialog.js";
import { save } from "../parts/download-games.js";
import { linkBox } from "../parts/invitations.js";
import { link } from "../router.js";
import { ask } from "../socket.js";
import { state, watch } from "../state.js";
import { isOver } from "../tournaments/actions.js";
import { tournamentChat } from "../tournaments/chat.js";
import { directorButtons } from "../tournaments/directing.js";
import { ownPart } from "../tournaments/entering.js";
import { Feed } from "../tournaments/feed.js";
import { proposalNotice } from "../tournaments/proposals.js";
import { podium, statusLine } from "../tournaments/status.js";
import { Views } from "../tournaments/views.js";
import { terms } from "../tournaments/wording.js";

/**
 * @param {AbortSignal} signal
 * @param {string} [about] Its number.
 */
export function tournamentScreen(signal, about = "") {
  if (!/^\d{1,15}$/.test(about)) return h("p.card.empty", "There is no such tournament.");
  const feed = new Feed(Number(about), draw, signal);
  const [status, views] = [statusLine(feed, signal), new Views(feed, signal)];
  const [title, top, footer, problem] = [h(".title"), h("div"), h(".footer"), h("p.card.empty")];
  const [ownText, ownButtons, directing] = [h("p.grow"), h(".buttons"), h(".buttons")];
  const own = h(".own-part", ownText, ownButtons);
  const director = h(".director", h("strong.muted", "Organiser"), directing);
  const summary = h("section.card.summary", title, status.element, top, own, director);
  const proposals = h("div", { "aria-live": "polite" });
  const body = h(".stack", h("div", proposals, summary), views.element, footer);
  const chat = tournamentChat(feed, signal);

  function draw() {
    const { overview } = feed;
    setText(problem, feed.problem);
    problem.hidden = !feed.problem;
    body.hidden = chat.hidden = !overview;
    if (!overview || !feed.ready) return;
    const [text, buttons] = ownPart(overview.summary);
    refresh(
      proposals,
      overview.proposals.map((each) => proposalNotice(feed.number, each)),
    );
    refresh(title, heading(overview));
    refresh(top, podium(overview.podium));
    setText(ownText, text);
    refresh(ownButtons, buttons);
    refresh(directing, directorButtons(overview));
    own.hidden = !text && !ownButtons.childElementCount;
    director.hidden = !directing.childElementCount;
    refresh(footer, downloads(overview), overview.summary.system === "swiss" && credit(overview));
    status.draw();
    views.draw();
  }

  find(document.body, "aside")?.prepend(chat);
  signal.addEventListener("abort", () => chat.remove());
  watch(["entries", "me"], draw, signal);
  feed.start(views.parts());
  return h(".tournament.stack", problem, body);
}

/** @param {Wire.Events["overview"]} overview */
function heading({ summary, invited }) {
  const { number, game, name, organiser, players } = summary;
  const people = [
    `By ${organiser}`,
    count(players, "player"),
    !isOver(summary) && invited && `${invited} invited`,
  ];
  const audience = state.hub?.guests
    ? "Anyone with the link can follow it, also without an account."
    : "Anyone with the link and an account on this hub can follow it.";
  const share = () =>
    dialog("Share this tournament", () => [
      h("p.muted", audience),
      linkBox(link("tournament", number), "Tournament link"),
    ]);
  return [
    emblem(game),
    h(
      ".grow",
      h("h1", h("bdi", name)),
      h("p.muted", terms(summary)),
      h("p.muted", factLine(people)),
      !summary.casual && h("p.muted", "Games with a guest or a bot are not rated."),
    ),
    h(
      ".buttons",
      button("Share", share),
      h("a.button", { href: link("projector", number) }, "Projector"),
    ),
  ];
}

/** @param {Wire.Events["overview"]} overview */
function downloads({ summary: { number, stage }, formats }) {
  /** @param {string} format */
  const download = async (format) => {
    const { name, text } = await ask("download", { number, format });
    save(name, [text]);
  };
  const buttons = formats.map((format) =>
    button(`Download ${format.toUpperCase()}`, () => download(format)),
  );
  return stage !== "open" && h(".buttons", buttons);
}

/** @param {Wire.Events["overview"]} overview */
function credit({ monrad_rounds: rounds }) {
  const gacrux = h("a", { href: "https://www.gacrux.no", rel: "noreferrer" }, "www.gacrux.no");
  const monrad = rounds.length > 0 && `. By the Monrad system: round ${rounds.join(", ")}`;
  return h("small.muted", "Swiss pairings by Gacrux: ", gacrux, monrad);
}
