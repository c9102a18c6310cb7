// Words for a board that is only looked at.

import { moveNumber } from "../lib/notation.js";
import { game } from "./game.js";

/** @import { Side } from "../net/wire" */

export const exhibit = {
  labels: { live: "Live", replay: "Replay", sample: "Sample game", over: "Finished", waiting: "Not begun" },
  watch: "Watch",
  review: "Review",
  pause: "Pause the replay",
  resume: "Resume the replay",
  ai: "The AI",
  /** @param {Side} side */
  toMove: (side) => `${game.sides[side]} to move.`,
  /** @param {Side} side */
  wins: (side) => `${game.sides[side]} wins.`,
  /** @type {(ply: number, all: number) => string} */
  progress: (ply, all) => (ply === 0 ? "The start." : `Move ${moveNumber(ply - 1)} of ${moveNumber(all - 1)}.`),
};
