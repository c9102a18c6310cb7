// Makes a live per-move clock felt: a bar that starts each turn shorter, and ticks that quicken near the end.

import { h } from "../../lib/dom.js";
import { play as sound } from "../../ui/sound.js";

/** @import { Match } from "../../net/wire" */

/** A per-move clock turns red, and ticks twice as fast, with less than this left. */
export const lowMoveMs = 3000;
const ticksFromMs = 10_000;

/** @param {Match} match */
export const isPaced = ({ clock, slow }) => Boolean(clock?.perMoveMs) && !slow;

/** The whole track is the first allowance, so what has shrunk away stays in sight. The clock's face says the same. */
export function createPaceBar() {
  const el = h("div", { class: "pace", "aria-hidden": true }, h("i"));

  /**
   * @param {Match} match
   * @param {number | undefined} ms
   */
  function show(match, ms = 0) {
    el.hidden = !isPaced(match);
    // With reduced motion, the bar steps once a second.
    const full = match.clock?.perMoveMs ?? 1;
    el.style.setProperty("--left", `${ms / full}`);
    el.style.setProperty("--stepped", `${Math.min(1, (Math.ceil(ms / 1000) * 1000) / full)}`);
    el.classList.toggle("low", ms < lowMoveMs);
  }

  return { el, show };
}

/** Returns the function to call with the player's time while it runs, and with nothing while it does not. */
export function createTicker() {
  /** @type {number | undefined} The time left at the last tick, rounded up to a beat. */
  let lastBeat;
  /** @param {number} [ms] */
  return (ms) => {
    if (!ms || ms > ticksFromMs) {
      lastBeat = undefined;
      return;
    }
    const urgent = ms < lowMoveMs;
    const beatMs = urgent ? 500 : 1000;
    const beat = Math.ceil(ms / beatMs) * beatMs;
    if (lastBeat !== undefined && beat < lastBeat) sound(urgent ? "urgentTick" : "tick");
    lastBeat = beat;
  };
}
