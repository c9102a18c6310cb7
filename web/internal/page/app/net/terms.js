// The options that the visitor has chosen, and the search for a stranger that follows from them.

import { tab } from "../lib/storage.js";
import { presetOf, presets } from "../ui/presets.js";

/** @typedef {import("../ui/options.js").Terms} Terms */

const usualClock = { initialMs: 180_000, incrementMs: 2000 };

/**
 * Kept for the tab only, so that a choice made once does not keep a player out of the main queue for good.
 * @returns {Terms}
 */
export const chosenTerms = () => tab.get("terms") ?? { rules: presets.standard, side: "random" };

/** Someone who has picked no rules and no clock takes any usual ones. Bots are played only by choice. */
export function strangerWish() {
  const { rules, clock } = chosenTerms();
  const picked = Boolean(clock) || presetOf(rules) !== "standard" || rules.points !== presets.standard.points;
  return { rules, clock: clock ?? usualClock, any: tab.get("anyTerms") ?? !picked, humans: !tab.get("botsToo") };
}
