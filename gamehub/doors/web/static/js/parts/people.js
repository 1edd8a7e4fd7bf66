// Who is online. The hub lists only so many, and finds the others by name.

import { fill, h, refresh } from "../dom.js";
import { ask } from "../socket.js";
import { state, watch } from "../state.js";
import { engineTag } from "./engine-tag.js";
import { fullName } from "./full-name.js";
import { avatar } from "./icons.js";
import { playerDialog } from "./player.js";

const DEBOUNCE_MS = 250;
/** A search draws on the allowance for commands, which it must not use up by itself. */
const REPEAT_MS = 3000;

/** @param {AbortSignal} signal */
export function peoplePanel(signal) {
  const total = h("span.total");
  const list = h("ul.people");
  const search = h("input", { type: "search", placeholder: "Find a player", oninput });
  search.ariaLabel = "Find a player";
  const typed = () => search.value.trim().toLowerCase();
  /** @type {number | undefined} */
  let timer;

  function oninput() {
    cancel();
    show(DEBOUNCE_MS);
  }

  function cancel() {
    clearTimeout(timer);
    timer = undefined;
  }

  /** @param {number} delay Before asking the hub, if its list does not have everyone. */
  function show(delay) {
    if (!state.people) return;
    const { players, more } = state.people;
    if (more && typed()) timer ??= setTimeout(find, delay);
    else draw({ players: players.filter((p) => p.name.toLowerCase().startsWith(typed())), more });
  }

  async function find() {
    const start = typed();
    const people = await ask("find", { start }).finally(cancel);
    if (signal.aborted) return;
    if (start !== typed()) return show(0);
    draw(people);
    // In a crowd, a player can change table with no change to the lists that the hub sends.
    show(REPEAT_MS);
  }

  /** @param {Wire.Events["people"]} people */
  function draw({ players, more }) {
    const note = more ? "Search to find the others." : !players.length && "Nobody of that name.";
    refresh(list, players.map(row), note && h("li.muted", note));
  }

  signal.addEventListener("abort", cancel);
  watch(["people"], () => show(REPEAT_MS), signal);
  watch(["census"], () => fill(total, state.census?.players.toLocaleString()), signal);
  return h("section.card", h("h2", "Online", total), search, list);
}

/** @param {Wire.PlayerRow} player */
function row(player) {
  const attributes = {
    onclick: () => playerDialog(player.name),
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
      engineTag(player.engine),
      fullName(player.full_name),
      player.table && h("span.muted", `#${player.table}`),
      h("span.tag", player.door),
    ),
  );
}
