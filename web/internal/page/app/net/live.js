import { every } from "../lib/dom.js";
import { api } from "./api.js";

/** @import { Match } from "./wire" */

const everyMs = 3000;

/**
 * Reports the public matches being played, now and every few seconds while the tab is in sight.
 * @param {(matches: Match[]) => void} report
 * @param {AbortSignal} signal
 */
export function pollLive(report, signal) {
  let asking = false;
  async function ask() {
    if (asking || document.hidden) return;
    asking = true;
    // The connection's own notice speaks for a failure.
    const answer = await api("matches", { signal }).catch(() => undefined);
    asking = false;
    if (answer && !signal.aborted) report(answer.matches);
  }
  every(everyMs, ask, signal);
  ask();
}
