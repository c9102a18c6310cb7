// One WebSocket, kept alive: it reconnects, and notices when the other end has gone silent.

import { root } from "../lib/config.js";
import { Emitter } from "../lib/events.js";

/** @import { Incoming, Outgoing } from "./wire" */

const pingAfterMs = 2500;
/** With the ping's delay and the check's, a dead socket is noticed within 9 s. */
const patienceMs = 5000;
const checkEveryMs = 500;

/** @type {Emitter<{ open: void, message: { type: keyof Incoming }, lost: { opened: boolean } }>} */
export const socket = new Emitter();

/** @type {WebSocket | undefined} */
let ws;
let failures = 0;
let retryTimer = 0;
let heardAt = 0;
let pingedAt = 0;
/** When we began to wait for any sign of life; 0 when not waiting. */
let waitingSince = 0;
/** @type {number[]} */
let trips = [];
let awaited = () => false;

/** How long a message takes to arrive, from the quickest of the last few pings. */
export const lagMs = () => (trips.length ? Math.min(...trips) / 2 : 0);

/** @param {Outgoing} message */
export function transmit(message) {
  if (ws?.readyState !== WebSocket.OPEN) return false;
  ws.send(JSON.stringify(message));
  return true;
}

/** Opens a new socket, in place of any other. */
export function dial() {
  hangUp();
  const url = new URL("ws", root);
  url.protocol = url.protocol.replace("http", "ws");
  let opened = false;
  ws = new WebSocket(url);
  waitingSince = performance.now();
  ws.onopen = () => {
    opened = true;
    socket.emit("open", undefined);
    ping();
  };
  ws.onmessage = ({ data }) => receive(JSON.parse(data));
  ws.onclose = () => lose(opened);
}

/** @param {{ type: keyof Incoming }} message */
function receive(message) {
  heardAt = performance.now();
  waitingSince = 0;
  if (message.type === "welcome") failures = 0;
  if (message.type === "pong") trips = [...trips.slice(-4), heardAt - pingedAt];
  socket.emit("message", message);
}

function ping() {
  pingedAt = waitingSince = performance.now();
  transmit({ type: "ping" });
}

function hangUp() {
  clearTimeout(retryTimer);
  if (!ws) return;
  ws.onopen = ws.onmessage = ws.onclose = null;
  ws.close();
  ws = undefined;
}

/** @param {boolean} opened */
function lose(opened) {
  hangUp();
  // The server holds a clock for a few seconds after an outage, so a player's tries stay close together.
  const ceiling = failures < 40 || awaited() ? Math.min(250 * 2 ** failures, 2000) : 10_000;
  failures++;
  retryTimer = setTimeout(dial, ceiling * (0.5 + Math.random() / 2));
  socket.emit("lost", { opened });
}

function check() {
  if (!ws) return;
  const now = performance.now();
  const opened = ws.readyState !== WebSocket.CONNECTING;
  if (!waitingSince) {
    if (now - heardAt > pingAfterMs) ping();
  } else if (now - waitingSince > (opened ? patienceMs : 2 * patienceMs)) lose(opened);
}

/** After sleep or a change of network, an open socket gets little time to prove itself. */
function wake() {
  if (document.hidden) return;
  if (!ws) dial();
  else if (ws.readyState === WebSocket.OPEN) {
    ping();
    waitingSince -= patienceMs / 2;
  }
}

/** @param {() => boolean} isAwaited whether an opponent is waiting on this socket */
export function keepAlive(isAwaited) {
  awaited = isAwaited;
  dial();
  setInterval(check, checkEveryMs);
  // An attempt begun on the old network may hang.
  addEventListener("online", () => (ws?.readyState === WebSocket.OPEN ? wake() : dial()));
  addEventListener("pageshow", wake);
  document.addEventListener("visibilitychange", wake);
}
