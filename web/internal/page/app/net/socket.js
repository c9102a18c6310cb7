// One WebSocket, kept alive: it reconnects, and notices when the other end has gone silent.

import { root } from "../lib/config.js";
import { Emitter } from "../lib/events.js";

/** @import { Incoming, Outgoing } from "./wire" */

/** The silence after which the socket is tested: soon while somebody is waiting on it, and seldom otherwise. */
const pingAfterMs = 2500;
const idlePingAfterMs = 60_000;
/** With the ping's delay and the check's, a dead socket is noticed within 9 s. */
const patienceMs = 5000;
const checkEveryMs = 500;

/**
 * `lost` follows each socket or attempt that fails. It was `turnedAway` if the server had just answered a plain
 * request and the socket still did not open. `paused` means that the page has been left, and may yet be returned to.
 * @type {Emitter<{ open: void, message: { type: keyof Incoming }, lost: { turnedAway: boolean }, paused: void }>}
 */
export const socket = new Emitter();

/**
 * - `idle`: there is no socket, and a retry may be due.
 * - `probing`: the server is being asked whether it is ready.
 * - `dialling`: the socket has yet to open. `serverReady` is whether a probe has just said so.
 * - `open`: messages can be sent.
 * @type {{ name: "idle" } | { name: "probing", probe: AbortController }
 *   | { name: "dialling", ws: WebSocket, serverReady: boolean } | { name: "open", ws: WebSocket }}
 */
let state = { name: "idle" };
/** Attempts that have failed since the last welcome. */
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

/**
 * Whether nothing has been heard for so long, and no ping is on its way.
 * @param {number} ms
 */
const isSilentFor = (ms) => !waitingSince && performance.now() - heardAt > ms;

/** @param {Outgoing} message */
export function transmit(message) {
  if (state.name !== "open" || state.ws.readyState !== WebSocket.OPEN) return false;
  // An idle socket may have died unnoticed, and not every message has an answer to wait for.
  if (isSilentFor(pingAfterMs)) ping();
  state.ws.send(JSON.stringify(message));
  return true;
}

/** Opens a new socket, in place of any other. */
export function dial() {
  hangUp();
  waitingSince = performance.now();
  if (failures === 0) openSocket(false);
  else openSocketIfServerAnswers();
}

/**
 * Asks the server how it is, with a plain request. A proxy that keeps the route to itself must not stop play, so
 * only silence or a server error means `down`.
 * @param {AbortSignal} [signal]
 * @returns {Promise<"ready" | "down" | "unknown">}
 */
export async function serverHealth(signal) {
  const response = await fetch(new URL("readyz", root), { cache: "no-store", signal }).catch(() => undefined);
  if (!response || response.status >= 500) return "down";
  return response.ok ? "ready" : "unknown";
}

/**
 * Firefox delays each socket that follows a failed one, by up to a minute, but does not delay plain requests.
 * So an outage is waited out with those.
 */
async function openSocketIfServerAnswers() {
  const probe = new AbortController();
  state = { name: "probing", probe };
  const health = await serverHealth(probe.signal);
  if (probe.signal.aborted) return;
  if (health === "down") lose();
  else openSocket(health === "ready");
}

/** @param {boolean} serverReady */
function openSocket(serverReady) {
  const url = new URL("ws", root);
  url.protocol = url.protocol.replace("http", "ws");
  const ws = new WebSocket(url);
  state = { name: "dialling", ws, serverReady };
  waitingSince = performance.now();
  ws.onopen = () => {
    state = { name: "open", ws };
    socket.emit("open", undefined);
    ping();
  };
  ws.onmessage = ({ data }) => receive(JSON.parse(data));
  ws.onclose = lose;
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
  pingedAt = performance.now();
  waitingSince = pingedAt;
  transmit({ type: "ping" });
}

function hangUp() {
  clearTimeout(retryTimer);
  if (state.name === "probing") state.probe.abort();
  if ("ws" in state) {
    const { ws } = state;
    ws.onopen = ws.onmessage = ws.onclose = null;
    ws.close();
  }
  state = { name: "idle" };
}

function lose() {
  const turnedAway = state.name === "dialling" && state.serverReady;
  hangUp();
  retryTimer = setTimeout(dial, retryDelayMs());
  failures++;
  socket.emit("lost", { turnedAway });
}

/** The server holds a clock for only a few seconds after an outage, so tries stay close while anyone would notice. */
function retryDelayMs() {
  const unnoticed = failures >= 40 && document.hidden && !awaited();
  const ceiling = unnoticed ? 10_000 : Math.min(250 * 2 ** failures, 2000);
  return ceiling * (0.5 + Math.random() / 2);
}

function check() {
  if (state.name === "idle") return;
  const now = performance.now();
  const allowedMs = state.name === "open" ? patienceMs : 2 * patienceMs;
  if (waitingSince && now - waitingSince > allowedMs) lose();
  else if (isSilentFor(awaited() ? pingAfterMs : idlePingAfterMs)) ping();
}

/** After sleep or a change of network, an open socket gets little time to prove itself. */
function wake() {
  if (document.hidden) return;
  if (state.name === "idle") dial();
  else if (state.name === "open") {
    ping();
    waitingSince -= patienceMs / 2;
  }
}

/** A page in the back/forward cache would keep its socket, and the player would seem to be there still. */
function pause() {
  hangUp();
  socket.emit("paused", undefined);
}

/** @param {() => boolean} isAwaited whether a live match or a search depends on this socket */
export function keepAlive(isAwaited) {
  awaited = isAwaited;
  dial();
  setInterval(check, checkEveryMs);
  // An attempt begun on the old network may hang.
  addEventListener("online", () => (state.name === "open" ? wake() : dial()));
  addEventListener("pagehide", pause);
  addEventListener("pageshow", ({ persisted }) => persisted && state.name === "idle" && dial());
  document.addEventListener("visibilitychange", wake);
}
