// Who is online. The hub lists only so many, and finds the others by name.

import { button, fill, h, refresh } from "../dom.js";
import { link } from "../router.js";
import { ask, command } from "../socket.js";
import { state, watch } from "../state.js";
import { whisperTo } from "./chat.js";
import { closing, dialog } from "./dialog.js";
import { fullName } from "./full-name.js";
import { avatar } from "./icons.js";
import { moderateDialog, reportDialog } from "./moderation.js";

const DEBOUNCE_MS = 250;

/** @param {AbortSignal} signal */
export function peoplePanel(signal) {
  const total = h("span.total");
  const list = h("ul.people");
  /** @type {number | undefined} */
  let timer;
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(find, DEBOUNCE_MS);
  };
  const search = h("input", { type: "search", placeholder: "Find a player", oninput });
  search.ariaLabel = "Find a player";

  /** @param {Wire.Events["people"]} people */
  function draw({ players, more }) {
    const note = more ? "Search to find the others." : !players.length && "Nobody of that name.";
    refresh(list, players.map(row), note && h("li.muted", note));
  }

  async function find() {
    const start = search.value.trim();
    const people = start ? await ask("find", { start }) : state.people;
    if (people) draw(people);
  }

  watch(["people"], () => state.people && !search.value.trim() && draw(state.people), signal);
  watch(["census"], () => fill(total, state.census?.players.toLocaleString()), signal);
  return h("section.card", h("h2", "Online", total), search, list);
}

/** @param {Wire.PlayerRow} player */
function row(player) {
  const attributes = {
    onclick: () => playerDialog(player),
    "data-key": player.name,
    title: player.account ? "Registered" : "A guest",
  };
  return h(
    "li",
    h(
      "button.person",
      attributes,
      avatar(player.name),
      h("span.name", player.name),
      fullName(player.full_name),
      player.table && h("span.muted", `#${player.table}`),
      h("span.tag", player.door),
    ),
  );
}

/** @param {Wire.PlayerRow} player */
function playerDialog({ name, door, account, table }) {
  const other = name !== state.me?.name;
  dialog(name, (close) => {
    const message = closing(close, () => whisperTo(name));
    const spectate = closing(close, () => command(`watch ${table}`));
    const ignore = closing(close, () => command(`ignore ${name}`));
    const report = closing(close, () => reportDialog(name));
    const moderate = closing(close, () => moderateDialog(name));
    const where = table ? `, at table ${table}` : "";
    return [
      h("p.muted", `${account ? "Registered" : "A guest"}, through the ${door} door${where}.`),
      h(
        ".buttons",
        other && button("Message", message, ".primary"),
        table && button("Watch", spectate),
        account && h("a.button", { href: link("player", name), onclick: close }, "Games"),
        other && button("Ignore", ignore),
        other && button("Report", report),
        other && state.me?.moderator && button("Moderate", moderate),
      ),
    ];
  });
}
