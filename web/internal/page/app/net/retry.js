// Asking again for something to follow, after a temporary refusal.
// Embedded boards use this, so it must import nothing that reads the stored player.

import { send, server, whenOnline } from "./connection.js";
import { isTemporary } from "./refusal.js";

/** @import { Outgoing } from "./wire" */

const retryMs = 2000;

/**
 * Returns a function that calls `ask`, and calls it again a moment after each temporary refusal.
 * A new call replaces a retry that is waiting.
 * @param {string} ref of the message that `ask` sends
 * @param {() => void} ask
 * @param {{ onRefused?: () => void, signal?: AbortSignal }} [options] `onRefused` hears of a refusal that is final
 */
export function withRetry(ref, ask, { onRefused, signal } = {}) {
  let timer = 0;

  function attempt() {
    clearTimeout(timer);
    if (!signal?.aborted) ask();
  }

  /** @param {{ code: string, reason?: string, ref?: string }} refusal */
  function onError(refusal) {
    if (refusal.ref !== ref) return;
    if (isTemporary(refusal)) timer = setTimeout(attempt, retryMs);
    else onRefused?.();
  }

  server.on("error", onError, signal);
  return attempt;
}

/**
 * Sends a message now, on each new socket, and again after a temporary refusal, until the signal aborts.
 * @param {Outgoing & { ref: string }} message
 * @param {() => void} onRefused hears of a refusal that is final
 * @param {AbortSignal} signal
 */
export function keepAsking(message, onRefused, signal) {
  const ask = withRetry(message.ref, () => send(message), { onRefused, signal });
  whenOnline(ask, signal);
}
