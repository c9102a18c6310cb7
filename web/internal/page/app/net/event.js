// A group, as its watch link shows it.
// The embedded wall uses this, so it must import nothing that reads the stored player.

import { send, server, whenOnline } from "./connection.js";
import { isTemporary } from "./refusal.js";

/** @import { Group } from "./wire" */

const retryMs = 2000;

/**
 * Reports the group as soon as the server answers, and after each change, until the signal aborts.
 * @param {string} key
 * @param {{ onGroup: (group: Group) => void, onGone: () => void, signal: AbortSignal }} options
 *   `onGone` is called if the key is wrong, or the host revokes it
 */
export function watchEvent(key, { onGroup, onGone, signal }) {
  const ref = `event ${key}`;
  const subscribe = () => signal.aborted || send({ type: "subscribe", topic: "event", key, ref });
  server.on("event", ({ group }) => onGroup(group), signal);
  server.on("unsubscribed", ({ topic, reason }) => topic === "event" && reason === "revoked" && onGone(), signal);
  server.on(
    "error",
    (refusal) => {
      if (refusal.ref !== ref) return;
      if (isTemporary(refusal)) setTimeout(subscribe, retryMs);
      else onGone();
    },
    signal,
  );
  whenOnline(subscribe, signal);
  signal.addEventListener("abort", () => send({ type: "unsubscribe", topic: "event" }));
}
