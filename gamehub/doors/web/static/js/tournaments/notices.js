// Above any screen: an invitation, the way back in after a missed game, and a proposed result.

import { h, refresh } from "../dom.js";
import { link, route } from "../router.js";
import { liveGame, state, watch } from "../state.js";
import { actionButton } from "./actions.js";
import { proposalNotice } from "./proposals.js";

const MAX_NOTICES = 3;

export function tournamentNotices() {
  const element = h("div");
  const draw = () => {
    const [page, about] = route();
    // A tournament's own page says the same, and nothing may move a board in play.
    const elsewhere = state.entries.filter(
      ({ number }) => !(page === "tournament" && Number(about) === number),
    );
    const proposed = elsewhere.flatMap((entry) =>
      entry.proposals.map((each) => proposalNotice(entry.number, each, titleOf(entry))),
    );
    const due = elsewhere.filter(
      ({ status, pairs_again }) => pairs_again && (status === "invited" || status === "absent"),
    );
    refresh(element, !liveGame() && [...proposed, ...due.map(notice)].slice(0, MAX_NOTICES));
  };
  watch(["entries", "games", "me"], draw);
  addEventListener("hashchange", draw);
  return element;
}

/** @param {Wire.EntryRow} entry */
function titleOf({ number, name }) {
  return h("a", { href: link("tournament", number) }, h("strong", h("bdi", name)));
}

/** @param {Wire.EntryRow} entry */
function notice(entry) {
  const [{ number, status }, title] = [entry, titleOf(entry)];
  const invited = status === "invited";
  return h(
    ".notice.live.entry",
    h("p.grow", invited ? "You are invited to " : "You missed a game in ", title, "."),
    actionButton(invited ? "Join" : "I'm back", number, "join", ".primary"),
    actionButton(invited ? "Decline" : "Withdraw", number, "leave"),
  );
}
