// Durations count from a state's arrival, so the device's own idea of the time plays no part.

/** @import { Match, Side } from "../../net/wire" */
/** @import { Pending, Stamped } from "./follow.js" */

/** With less than this left, a slow clock counts in minutes and seconds like any other. */
const slowFaceFromMs = 3_600_000;

/**
 * Whole seconds left of a countdown in a state.
 * @param {Stamped} state
 * @param {number} ms
 */
export const secondsLeft = ({ at, match }, ms) =>
  Math.max(0, Math.ceil((ms - (match.paused ? 0 : performance.now() - at)) / 1000));

/**
 * @param {Stamped} state
 * @param {Side} side
 * @param {Pending} [sent] a move on its way, which has stopped the clock
 */
export function clockLeft({ at, match }, side, sent) {
  const ms = match[side].clockMs;
  if (ms === undefined || match.running !== side) return ms;
  return Math.max(0, ms - Math.max(0, (sent?.at ?? performance.now()) - at));
}

/**
 * Whether a clock is shown in days or hours.
 * @param {Match} match
 * @param {number} ms
 */
export const readsInWords = (match, ms) => Boolean(match.slow) && ms >= slowFaceFromMs;

/**
 * Rounds down, so that a flag never falls with time showing.
 * @param {number} ms
 */
export function formatClock(ms) {
  const seconds = Math.floor(ms / 1000);
  const face = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return seconds < 10 ? `${face}.${Math.floor((ms % 1000) / 100)}` : face;
}
