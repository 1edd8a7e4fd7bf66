// How to reach this hub with each native client.

import { required } from "../assert.js";
import { h } from "../dom.js";
import { hubIsLocal } from "../router.js";
import { state } from "../state.js";

const host = location.hostname;
const bareHost = host.replace(/^\[|\]$/g, "");

/**
 * Each gives paragraphs and commands for one endpoint.
 * @type {Record<string, (endpoint: Wire.DoorRow) => [title: string, ...steps: Dom.Child[]]>}
 */
const GUIDES = {
  mchess: ({ port, tls }) => [
    "Martian Chess in a terminal",
    h("p", "Any mchess client can use this port. The hub comes with one:"),
    code(`gamehub play ${host}:${port}${tls ? " --tls" : ""}`),
  ],
  ics: ({ port, tls }) => [
    "xboard, eboard, PyChess or telnet",
    h("p", "This is a chess server like FICS. Log in with your account, or with any free name."),
    code(`xboard -ics -icshost ${bareHost} -icsport ${port}`),
    h("p", "In eboard and PyChess, give the same host and port, and turn timeseal off."),
    h("p", "These programs do not encrypt, so use a password made by /client-password new."),
    tls && h("p", "This port takes only TLS, so they need a tunnel such as stunnel."),
    code(tls ? `openssl s_client -quiet ${host}:${port}` : `telnet ${bareHost} ${port}`),
  ],
  relay: ({ port, tls }) => [
    "chess-tui",
    !tls && joinDirectly(port),
    h(
      "p",
      "The bridge brings any version from 2.0 here, with a name and chat. " +
        "Type the address that it prints into Join.",
    ),
    code(`gamehub bridge ${host}:${port}${tls ? " --tls" : ""}`),
  ],
  ggz10: ({ port }) => [
    "GGZ Gaming Zone",
    h("p", "Add this server in your GGZ client, then log in as a guest or with your account."),
    h("p", "GGZ does not encrypt, so use a password made by /client-password new."),
    code(`${host}:${port}`),
  ],
  ggz6: ({ port }) => [
    "GGZ, protocol 6",
    h("p", "For GGZ clients from before 2004, and those written from the Instant Gaming article:"),
    code(`${host}:${port}`),
  ],
  relay_page: ({ port }) => [
    "Other chess relay clients",
    h("p", "For clients that take the first byte to be their own colour:"),
    code(`${host}:${port}`),
  ],
};

/**
 * chess-tui comes as a guest, and not over IPv6. Before 2.8.0 it reaches only its own machine.
 * @param {number} port
 */
function joinDirectly(port) {
  if (!required(state.hub).guests || (host.startsWith("[") && !hubIsLocal)) return null;
  const version = hubIsLocal ? "chess-tui" : "chess-tui 2.8.0 or later";
  return [
    h("p", `In ${version}, choose Multiplayer, then Join, and enter:`),
    code(`${hubIsLocal ? "127.0.0.1" : host}:${port}`),
  ];
}

export function connectScreen() {
  /** @param {Wire.DoorRow} endpoint */
  const rank = ({ door }) => [...Object.keys(GUIDES), door].indexOf(door);
  const doors = required(state.hub)
    .doors.filter(({ door }) => door !== "web")
    .sort((a, b) => rank(a) - rank(b));
  // A door that listens on both IPv4 and IPv6 needs only one card.
  const distinct = new Map(doors.map((each) => [`${each.door} ${each.port}`, each]));
  return h(
    ".reading",
    h("h1", "Connect another client"),
    h(
      "p.muted",
      "Every door leads to the same players, chat and tables, and one account works on all.",
    ),
    distinct.size
      ? h(".guides", [...distinct.values()].map(card))
      : h("p.card.empty", "No other door is open."),
  );
}

/** @param {Wire.DoorRow} endpoint */
function card(endpoint) {
  const { door, port, tls } = endpoint;
  const [title, ...steps] = GUIDES[door]?.(endpoint) ?? [door, code(`${host}:${port}`)];
  return h(
    "section.card.stack",
    h("h2", title, h("span.tag", `port ${port}${tls ? ", TLS" : ""}`)),
    steps,
    endpoint.local &&
      !hubIsLocal &&
      h("p.muted", "This door listens only on the hub's own machine."),
  );
}

/** @param {string} text */
function code(text) {
  return h("code", text);
}
