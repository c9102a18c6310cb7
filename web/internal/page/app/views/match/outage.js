// The server charges nobody for the time that it is down, so the page stops its clocks and countdowns too.
// A slow match's clock is the exception: it runs on, and the server allows extra time afterwards.

import { server, session } from "../../net/connection.js";

/** @import { Following, Stamped } from "./follow.js" */

/**
 * Returns a function that gives a state as it stood when the server was lost, or nothing while time is running.
 * @param {Following} following
 * @param {AbortSignal} signal
 * @returns {(state: Stamped) => Stamped | undefined}
 */
export function watchOutage({ events }, signal) {
  /** @type {number | undefined} When the server was lost, on the clock of `performance.now`. */
  let lostAt;

  function onStatus() {
    if (session.status !== "offline" && session.status !== "blocked") return;
    lostAt ??= performance.now();
    events.emit("change", undefined);
  }
  server.on("status", onStatus, signal);
  events.on("state", () => {
    lostAt = undefined;
  });

  return (state) => {
    if (state.match.slow) return undefined;
    // A device that knows itself to be offline has no reason to think that the server has stopped.
    if (lostAt === undefined || !navigator.onLine) return undefined;
    return { ...state, at: state.at + performance.now() - lostAt };
  };
}
