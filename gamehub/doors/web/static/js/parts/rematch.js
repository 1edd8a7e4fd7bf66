// Offering and answering a rematch at a finished table.

import { button, h } from "../dom.js";
import { command } from "../socket.js";
import { mySeat, state } from "../state.js";
import { headline } from "./challenges.js";

/** From another of the table's players. */
export function rematchOffer() {
  return state.challenges.received.find(isRematchHere);
}

export function ownRematchOffers() {
  return state.challenges.sent.filter(isRematchHere);
}

/** @param {Wire.ChallengeRow} challenge */
function isRematchHere({ kind, table }) {
  return kind === "rematch" && hasSamePlayers(table);
}

/**
 * Whether it could be the rematch of the player's finished game at this tab's table.
 * @param {Wire.TableRow} other
 */
function hasSamePlayers({ game, seats }) {
  if (!state.table?.result || mySeat() === null) return false;
  const { names, table } = state.table;
  const here = [...names, ...table.seats.map(({ name }) => name)];
  return game === table.game && seats.every(({ name }) => !name || here.includes(name));
}

/** The rematch that the player has offered or accepted, while others have yet to answer. */
function awaitedRematch() {
  const own = state.games.map(({ table }) => table);
  const accepted = own.find((table) => table.unanswered && hasSamePlayers(table));
  return ownRematchOffers()[0]?.table ?? accepted;
}

/** @param {Wire.TableRow} table */
function awaitingRematch({ number, seats }) {
  const others = seats.filter(({ kind, name }) => kind !== "bot" && name !== state.me?.name);
  const awaited = others.filter(({ kind }) => kind === "reserved").map(({ name }) => name);
  // Once another has accepted, the table is theirs too, and can only be left.
  const cancel = () =>
    command(`${ownRematchOffers().length === others.length ? "withdraw" : "leave"} ${number}`);
  return [
    h("p.offer", { role: "alert" }, `Rematch offered to ${awaited.join(" and ")}…`),
    button("Cancel rematch", cancel, "", { "data-table": number, "data-key": "Rematch" }),
  ];
}

export function rematchButtons() {
  const [offer, awaited] = [rematchOffer(), awaitedRematch()];
  if (awaited) return awaitingRematch(awaited);
  if (!offer) return button("Rematch", () => command("rematch"), ".primary");
  const { number } = offer.table;
  const attributes = { "data-table": number };
  return [
    h("p.offer", { role: "alert" }, headline(offer)),
    button("Accept rematch", () => command(`accept ${number}`), ".primary", attributes),
    button("Decline rematch", () => command(`decline ${number}`), "", attributes),
  ];
}
