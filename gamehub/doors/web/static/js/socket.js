// The WebSocket: opening it, noticing that it has failed, and what goes over it.

import { isBan, notSent, Refusal } from "./refusal.js";
import { isQuery, RequestQueue, settle } from "./request-queue.js";
import { Watchdog } from "./watchdog.js";

export { Refusal };

/** @import { Request } from "./request-queue.js" */
/** @typedef {Wire.Events & {closed: undefined}} Events */

const COMMAND = /^[\s\p{C}]*\/(?:msg\s+hub\s+\/?)?(\S*)(\s+\S)?/iu;
const PASSWORD_COMMANDS = ["login", "register", "password", "unregister"];
const BEFORE_HELLO = ["link", "preview"];
/** TCP, TLS and the upgrade. */
const HANDSHAKE_ROUND_TRIPS = 3;
const EXPLANATION_MS = 5000;

const events = new EventTarget();
const watchdog = new Watchdog(lose);
const queue = new RequestQueue();
/** @type {Request[]} `hello`, and what comes before it. These end with their connection. */
const opening = [];
/** From the hub's first message until "closed", though the socket may begin to close sooner. */
let open = false;
/** Whether the hub has answered `hello` on this connection. */
let greeted = false;
/** @type {WebSocket | null} */
let socket = null;
/** @type {Promise<void> | null} */
let connected = null;
let abandon = () => {};
let needsTls = true;
/** @type {string[]} */
let knownCommands = [];

/**
 * Hear the hub's messages of one type, or "closed".
 * @template {keyof Events} T
 * @param {T} type
 * @param {(message: Events[T]) => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function on(type, listener, signal) {
  /** @param {Event} event */
  const handle = (event) => listener(/** @type {CustomEvent<Events[T]>} */ (event).detail);
  events.addEventListener(type, handle, { signal });
}

/** Resolves once the hub has said who it is. */
export function connect() {
  connected ??= new Promise((resolve, reject) => {
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const opened = new WebSocket(address);
    socket = opened;
    abandon = () => {
      opened.onmessage = opened.onclose = socket = connected = null;
      open = greeted = false;
      watchdog.stop();
      opened.close();
      reject(unreachable());
      for (const request of opening.splice(0)) request.reject(unreachable());
    };
    opened.onmessage = ({ data }) => {
      open = true;
      watchdog.stop();
      opened.onmessage = ({ data }) => receive(JSON.parse(data));
      opened.onclose = lose;
      receive(JSON.parse(data));
      resolve();
    };
    opened.onclose = async () => {
      const refusal = await explain();
      if (socket !== opened) return;
      reject(refusal);
      lose();
    };
    watchdog.expect(HANDSHAKE_ROUND_TRIPS);
  });
  return connected;
}

/** What has been sent still goes out, but nothing more is heard, not even "closed". */
export function disconnect() {
  abandon();
}

/** Requests otherwise wait for the next connection. */
export function dropRequests() {
  queue.clear();
}

/** The request that is being answered. The messages that it causes come before its answer. */
export function currentRequest() {
  return (opening.at(0) ?? (greeted ? queue.first : null))?.type;
}

/**
 * A request outlasts its connection, and is carried out at most once. While there is no
 * connection a query waits for one, and anything else is refused.
 * @template {keyof Wire.Requests} T
 * @param {T} type
 * @param {Wire.Requests[T]} fields
 * @returns {Promise<Wire.Result<T>>}
 */
export function ask(type, fields) {
  if (!open && !isQuery(type)) return Promise.reject(notSent());
  if (needsTls && carriesLogin(fields)) {
    const text = "This connection is not encrypted. Log in over HTTPS.";
    return Promise.reject(new Refusal("tls_required", text));
  }
  const resume = type === "hello" ? queue.nextAttempt() : undefined;
  const text = JSON.stringify({ type, ...fields, resume });
  return new Promise((resolve, reject) => send({ type, text, made: Date.now(), resolve, reject }));
}

/** @param {string} line */
export function command(line) {
  return ask("say", { text: `/${line}` });
}

/** @param {Wire.Requests[keyof Wire.Requests]} fields */
function carriesLogin(fields) {
  const [, typed, argument] = ("text" in fields && COMMAND.exec(fields.text)) || [];
  const name = typed?.toLowerCase() ?? "";
  // A command that the hub does not know may be a mistyped login.
  if (PASSWORD_COMMANDS.includes(name) || (argument && !knownCommands.includes(name))) return true;
  return Boolean(
    ("password" in fields && fields.password) || ("session" in fields && fields.session),
  );
}

/** @param {Request} request */
function send(request) {
  const beforeHello = open && !greeted && !opening.some(({ type }) => type === "hello");
  if (request.type === "hello" || (BEFORE_HELLO.includes(request.type) && beforeHello)) {
    transmit(request.text);
    opening.push(request);
  } else {
    queue.add(request);
  }
  proceed();
}

/** @param {string} text If it cannot go, it is as good as lost on the way. */
function transmit(text) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

function proceed() {
  if (greeted) queue.flush(transmit);
  if (currentRequest()) watchdog.expect();
}

/**
 * Only an answer resets the watchdog, since other messages go on if just our direction has stalled.
 * @param {Wire.Message} message
 */
function receive(message) {
  if (message.type === "hub") ({ needs_tls: needsTls, commands: knownCommands } = message);
  if (message.type === "done" || message.type === "refusal") {
    watchdog.answered();
    takeAnswer(message);
  } else if (message.type === "working") {
    watchdog.stop();
  } else {
    emit(message.type, message);
  }
  proceed();
}

/** @param {Wire.Answer} answer */
function takeAnswer(answer) {
  const request = opening.shift();
  if (!request) return queue.answer(answer);
  settle(request, answer);
  if (request.type === "hello" && answer.type === "done") {
    greeted = true;
    queue.resume(/** @type {Wire.Resumed} */ (answer.result));
  }
}

function lose() {
  abandon();
  emit("closed");
}

/**
 * @param {keyof Events} type
 * @param {Events[keyof Events]} [detail]
 */
function emit(type, detail) {
  events.dispatchEvent(new CustomEvent(type, { detail }));
}

/** A browser hides why a WebSocket was refused, but a plain request is told the same. */
async function explain() {
  try {
    const response = await fetch("icon.svg", { signal: AbortSignal.timeout(EXPLANATION_MS) });
    const told = !response.ok && response.headers.get("Content-Type")?.startsWith("text/plain");
    if (!told) return unreachable();
    return new Refusal(isBan(response) ? "banned" : "turned_away", (await response.text()).trim());
  } catch {
    return unreachable();
  }
}

function unreachable() {
  return new Refusal("offline", "The hub could not be reached.");
}
