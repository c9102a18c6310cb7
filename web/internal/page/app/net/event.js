// A group, as its watch link shows it.
// The embedded wall uses this, so it must import nothing that reads the stored player.

import { send, server } from "./connection.js";
import { keepAsking } from "./retry.js";

/** @import { Group } from "./wire" */

/**
 * Reports the group as soon as the server answers, and after each change, until the signal aborts.
 * @param {string} key
 * @param {{ onGroup: (group: Group) => void, onGone: () => void, signal: AbortSignal }} options
 *   `onGone` is called if the key is wrong, or the host revokes it
 */
export function watchEvent(key, { onGroup, onGone, signal }) {
  server.on("event", ({ group }) => onGroup(group), signal);
  server.on("unsubscribed", ({ topic, reason }) => topic === "event" && reason === "revoked" && onGone(), signal);
  keepAsking({ type: "subscribe", topic: "event", key, ref: `event ${key}` }, onGone, signal);
  signal.addEventListener("abort", () => send({ type: "unsubscribe", topic: "event" }));
}
