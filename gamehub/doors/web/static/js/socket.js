// The WebSocket. The hub answers requests in order, so a queue matches them up.

import { required } from "./assert.js";

/** @typedef {Wire.Events & {closed: undefined}} Events */

const COMMAND = /^[\s\p{C}]*\/(?:msg\s+hub\s+\/?)?(\S*)(\s+\S)?/iu;
const PASSWORD_COMMANDS = ["login", "register", "password", "unregister"];

const events = new EventTarget();
/** @type {{type: keyof Wire.Requests, resolve(result: unknown): void, reject(refusal: Refusal): void}[]} */
const pending = [];
/** @type {WebSocket | null} */
let socket = null;
/** @type {Promise<void> | null} */
let connected = null;
let abandon = () => {};
let needsTls = true;
/** @type {string[]} */
let knownCommands = [];

export class Refusal extends Error {
  /**
   * @param {Wire.Cause | "offline"} cause
   * @param {string} text
   */
  constructor(cause, text) {
    super(text);
    this.cause = cause;
  }
}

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
      opened.close();
      reject(offline());
      for (const request of pending.splice(0)) request.reject(offline());
    };
    opened.onmessage = ({ data }) => {
      receive(JSON.parse(data));
      resolve();
    };
    opened.onclose = () => {
      abandon();
      emit("closed");
    };
  });
  return connected;
}

/** What has been sent still goes out, but nothing more is heard, not even "closed". */
export function disconnect() {
  abandon();
}

export function isConnected() {
  return socket?.readyState === WebSocket.OPEN;
}

/** The request that is being answered. The messages that it causes come before its answer. */
export function currentRequest() {
  return pending.at(0)?.type;
}

/**
 * @template {keyof Wire.Requests} T
 * @param {T} type
 * @param {Wire.Requests[T]} fields
 * @returns {Promise<Wire.Result<T>>}
 */
export function ask(type, fields) {
  if (!isConnected()) return Promise.reject(offline());
  if (needsTls && carriesLogin(fields)) {
    const text = "This connection is not encrypted. Log in over HTTPS.";
    return Promise.reject(new Refusal("tls_required", text));
  }
  required(socket).send(JSON.stringify({ type, ...fields }));
  return new Promise((resolve, reject) => pending.push({ type, resolve, reject }));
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

/** @param {Wire.Message} message */
function receive(message) {
  if (message.type === "hub") ({ needs_tls: needsTls, commands: knownCommands } = message);
  if (message.type === "done") required(pending.shift()).resolve(message.result);
  else if (message.type === "refusal")
    required(pending.shift()).reject(new Refusal(message.cause, message.text));
  else emit(message.type, message);
}

/**
 * @param {keyof Events} type
 * @param {Events[keyof Events]} [detail]
 */
function emit(type, detail) {
  events.dispatchEvent(new CustomEvent(type, { detail }));
}

function offline() {
  return new Refusal("offline", "The hub cannot be reached.");
}
