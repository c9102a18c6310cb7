// Who is here, who is waiting, and what there is to watch. The tab subscribes only while something is listening.
// Embedded boards use this, so it must import nothing that reads the stored player.

import { send, server } from "./connection.js";
import { withRetry } from "./retry.js";

/** @import { Lobby } from "./wire" */

/** How many are listening for the whole lobby, and how many for its seeks alone. */
const listeners = { whole: 0, seeks: 0 };

/** A second subscription replaces the first, and is answered afresh. */
const subscribe = withRetry("lobby", () => {
  if (listeners.whole + listeners.seeks === 0) return;
  send({ type: "subscribe", topic: "lobby", only: listeners.whole > 0 ? undefined : "seeks", ref: "lobby" });
});

/**
 * Reports the lobby as soon as the server answers, and after each change, until the signal aborts.
 * @param {(lobby: Lobby) => void} report
 * @param {AbortSignal} signal
 * @param {keyof typeof listeners} [part] `seeks` spares the tab a message for each move of the featured matches
 */
export function watchLobby(report, signal, part = "whole") {
  if (signal.aborted) return;
  listeners[part]++;
  server.on("lobby", report, signal);
  signal.addEventListener("abort", () => {
    listeners[part]--;
    if (listeners.whole > 0) return;
    if (listeners.seeks > 0) subscribe();
    else send({ type: "unsubscribe", topic: "lobby" });
  });
  subscribe();
}

// A socket's messages are handled in order, so the subscription goes after the joins that a clock is waiting for.
server.on("ready", subscribe);
