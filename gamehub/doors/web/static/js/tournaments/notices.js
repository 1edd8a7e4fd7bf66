// Above any screen: an invitation to a tournament, and the way back in after a missed game.

import { h, refresh } from "../dom.js";
import { link, route } from "../router.js";
import { liveGame, state, watch } from "../state.js";
import { actionButton } from "./actions.js";

const MAX_NOTICES = 3;

export function tournamentNotices() {
  const element = h("div");
  const draw = () => {
    const [page, about] = route();
    // A tournament's own page says the same, and nothing may move a board in play.
    const due = state.entries.filter(
      ({ number, status, pairs_again }) =>
        pairs_again &&
        (status === "invited" || status === "absent") &&
        !(page === "tournament" && Number(about) === number),
    );
    refresh(element, !liveGame() && due.slice(0, MAX_NOTICES).map(notice));
  };
  watch(["entries", "games"], draw);
  addEventListener("hashchange", draw);
  return element;
}

/** @param {Wire.EntryRow} entry */
function notice({ number, name, status }) {
  const title = h("a", { href: link("tournament", number) }, h("strong", h("bdi", name)));
  const invited = status === "invited";
  return h(
    ".notice.live.entry",
    h("p.grow", invited ? "You are invited to " : "You missed a game in ", title, "."),
    actionButton(invited ? "Join" : "I'm back", number, "join", ".primary"),
    actionButton(invited ? "Decline" : "Withdraw", number, "leave"),
  );
}
