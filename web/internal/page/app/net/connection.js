// The conversation with the server, across any number of sockets.

import { Emitter } from "../lib/events.js";
import { dial, keepAlive, socket, transmit } from "./socket.js";

/** @import { Incoming, Outgoing, State, Welcome } from "./wire" */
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

let refs = 0;
/** Sockets in a row that never opened although plain requests got through. */
let timesTurnedAway = 0;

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

/** Opens a new socket in place of the present one. */
export function reconnect() {
  setStatus("connecting");
  dial();
}

/** @param {any} message */
function receive(message) {
  if (message.type !== "welcome") return server.emit(message.type, message);
  session.welcome = message;
  timesTurnedAway = 0;
  session.status = "online";
  server.emit("welcome", message);
  server.emit("ready", undefined);
  server.emit("status", session.status);
}

/** @param {{ turnedAway: boolean }} loss */
function diagnose({ turnedAway }) {
  timesTurnedAway = turnedAway ? timesTurnedAway + 1 : 0;
  setStatus(timesTurnedAway >= 2 ? "blocked" : "offline");
}

/** @param {() => boolean} isAwaited whether somebody is waiting on this socket */
export function connect(isAwaited) {
  socket.on("message", receive);
  socket.on("lost", diagnose);
  socket.on("paused", () => setStatus("connecting"));
  keepAlive(isAwaited);
}
