// The conversation with the server, across any number of sockets.

import { root } from "../lib/config.js";
import { Emitter } from "../lib/events.js";
import { identity } from "./identity.js";
import { dial, keepAlive, socket, transmit } from "./socket.js";

/** @import { Incoming, Outgoing, Refusal, State, Welcome } from "./wire" */
/** @typedef {"connecting" | "online" | "offline" | "blocked"} Status */

/**
 * Every message by its type; `status`; and `ready`, once all who heard `welcome` have spoken.
 * @type {Emitter<Incoming & { status: Status, ready: void }>}
 */
export const server = new Emitter();

/**
 * `followed` is the last state of the match that the socket follows, and `watchers` its audience.
 * @type {{ status: Status, welcome?: Welcome, followed?: State, watchers: number }}
 */
export const session = { status: "connecting", watchers: 0 };

/** The match in which another person waits on this socket. To follow any other is to leave its seat. */
export function engagement() {
  const { you, match } = session.followed ?? {};
  return match?.status === "playing" && you && you !== "both" && match.kind !== "ai"
    ? { id: match.id, mine: you === match.turn }
    : undefined;
}

let refs = 0;
/** Sockets in a row that never opened although plain requests got through. */
let turnedAway = 0;

/** @param {Status} status */
function setStatus(status) {
  if (session.status === status) return;
  session.status = status;
  server.emit("status", status);
}

/**
 * Sends now, or returns false.
 * @param {Outgoing} message
 */
export const send = (message) => session.status === "online" && transmit(message);

/**
 * Calls `action` now if online, and after every reconnection: the place to join, watch or enter.
 * @param {() => void} action
 * @param {AbortSignal} signal
 */
export function whenOnline(action, signal) {
  server.on("welcome", action, signal);
  if (session.status === "online" && !signal.aborted) action();
}

/**
 * Sends a message, waiting for a first connection if need be, and resolves with its answer.
 * Rejects with the server's refusal, or one with the code "offline".
 * @template {keyof Incoming} K
 * @param {Outgoing} message
 * @param {K} answer the answer's type
 * @param {(message: Incoming[K]) => boolean} [fits] tells the answer from other messages of its type
 * @returns {Promise<Incoming[K]>}
 */
export function request(message, answer, fits = () => true) {
  const done = new AbortController();
  const { signal } = done;
  const ref = `r${++refs}`;
  return new Promise((resolve, reject) => {
    const giveUp = () => reject({ code: "offline", message: "" });
    if (session.status === "offline" || session.status === "blocked") return giveUp();
    server.on("status", (status) => status !== "online" && giveUp(), signal);
    server.on("error", (refusal) => refusal.ref === ref && reject(refusal), signal);
    whenOnline(() => {
      server.on(answer, (reply) => fits(/** @type {Incoming[K]} */ (reply)) && resolve(reply), signal);
      send({ ...message, ref });
    }, signal);
  }).finally(() => done.abort());
}

function reconnect() {
  setStatus("connecting");
  dial();
}

/**
 * Changes the player's name. A name is fixed for a socket, so this opens another.
 * @param {string} name "" for a generated one
 */
export function rename(name) {
  if (name.trim() === identity.name) return;
  identity.name = name.trim();
  reconnect();
}

/** @param {() => void} change */
function changePlayer(change) {
  change();
  session.welcome = session.followed = undefined;
  reconnect();
}

export const playAsSomeoneElse = () => changePlayer(identity.split);

/** Drops the player, their name and every setting from this browser. */
export const forgetDevice = () => changePlayer(identity.forget);

function hello() {
  transmit({ type: "hello", token: identity.token, name: identity.name || undefined, ref: "hello" });
}

/**
 * What was stored may be damaged: go on without it.
 * @param {Refusal} refusal
 */
function mendHello({ code }) {
  if (code === "bad_name" || (code === "bad_message" && identity.name)) identity.name = "";
  else if (code === "bad_token" || code === "bad_message") identity.token = undefined;
  else return;
  hello();
}

/**
 * Keeps the welcome's list of unfinished matches true.
 * @param {State} state
 */
function track(state) {
  if (state.match.id !== session.followed?.match.id) session.watchers = 0;
  session.followed = state;
  if (!state.you || !session.welcome) return;
  const { id, status } = state.match;
  const others = session.welcome.matches.filter((other) => other !== id);
  session.welcome.matches = status === "over" ? others : [id, ...others];
}

/** @param {any} message */
function receive(message) {
  if (message.type === "error" && message.ref === "hello") return mendHello(message);
  if (message.type === "state") track(message);
  if (message.type === "watchers") session.watchers = message.count;
  if (message.type === "left") session.followed = undefined;
  if (message.type !== "welcome") return server.emit(message.type, message);
  identity.token = message.token;
  session.welcome = message;
  session.watchers = turnedAway = 0;
  session.status = "online";
  server.emit("welcome", message);
  server.emit("ready", undefined);
  server.emit("status", session.status);
}

/** @param {{ opened: boolean }} loss */
async function diagnose({ opened }) {
  if (session.status !== "blocked") setStatus("offline");
  if (opened) return;
  const reachable = await fetch(new URL("readyz", root), { cache: "no-store" }).then(
    (response) => response.ok,
    () => false,
  );
  turnedAway = reachable ? turnedAway + 1 : 0;
  if (session.status !== "online") setStatus(turnedAway >= 2 ? "blocked" : "offline");
}

export function connect() {
  socket.on("open", hello);
  socket.on("message", receive);
  socket.on("lost", diagnose);
  addEventListener("storage", () => identity.forgotten && location.reload());
  keepAlive(() => Boolean(engagement()));
}
