// What the page gains for a player. It listens to the hub, so it must be there before `hello`.

import { startHeartbeat } from "./heartbeat.js";
import { alertToPlay } from "./parts/alerts.js";
import { announcer } from "./parts/announcer.js";
import { chat } from "./parts/chat.js";
import { extendHeader } from "./parts/header.js";
import { showTurnInTitle } from "./parts/live-turn.js";
import { notices } from "./parts/notices.js";
import { notifyOfTurns } from "./parts/notifications.js";
import { playerHeader } from "./parts/player-header.js";
import { followPairings } from "./tournaments/at-table.js";

export { followInvitation } from "./parts/invitations.js";
export { lobbyScreen } from "./screens/lobby.js";

/**
 * @param {Element} main
 * @param {Element} aside
 */
export function install(main, aside) {
  aside.append(chat());
  extendHeader(playerHeader());
  main.before(notices());
  aside.after(announcer);
  alertToPlay();
  notifyOfTurns();
  followPairings();
  showTurnInTitle();
  startHeartbeat();
}
