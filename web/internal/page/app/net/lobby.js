// Who is here, who is waiting, and what there is to watch. The tab subscribes only while a view is listening.
// Embedded boards use this, so it must import nothing that reads the stored player.

import { send, server } from "./connection.js";
import { isTemporary } from "./refusal.js";

/** @import { Lobby } from "./wire" */

const retryMs = 2000;

let listeners = 0;
let retryTimer = 0;

function subscribe() {
  clearTimeout(retryTimer);
  if (listeners > 0) send({ type: "subscribe", topic: "lobby", ref: "lobby" });
}

/**
 * Reports the lobby as soon as the server answers, and after each change, until the signal aborts.
 * @param {(lobby: Lobby) => void} report
 * @param {AbortSignal} signal
 */
export function watchLobby(report, signal) {
  if (signal.aborted) return;
  listeners++;
  server.on("lobby", report, signal);
  signal.addEventListener("abort", () => {
    listeners--;
    if (listeners === 0) send({ type: "unsubscribe", topic: "lobby" });
  });
  subscribe();
}

// A socket's messages are handled in order, so the subscription goes after the joins that a clock is waiting for.
server.on("ready", subscribe);
server.on("error", (refusal) => {
  if (refusal.ref === "lobby" && isTemporary(refusal)) retryTimer = setTimeout(subscribe, retryMs);
});
