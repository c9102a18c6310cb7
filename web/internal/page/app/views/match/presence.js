// Whether the opponent is there. A reload or a change of name drops their socket for an instant, which is no news.

import { other } from "../../lib/notation.js";
import { match as text } from "../../text/match.js";
import { toast } from "../../ui/toast.js";

/** @import { Side } from "../../net/wire" */
/** @import { Following, Stamped } from "./follow.js" */

/** An absence shorter than this is never shown. */
const graceMs = 1000;

/**
 * Says when an opponent is back, and returns a function that hides brief absences from a state.
 * @param {Following} following
 * @param {AbortSignal} signal
 * @returns {(state: Stamped) => Stamped}
 */
export function watchPresence({ events }, signal) {
  /** @type {Map<Side, number>} The sides that have only just dropped, each with the timer that ends its grace. */
  const justDropped = new Map();

  /** @param {Side} side */
  function endGrace(side) {
    clearTimeout(justDropped.get(side));
    justDropped.delete(side);
  }

  /** @param {Side} side */
  function startGrace(side) {
    const showAbsence = () => {
      endGrace(side);
      if (!signal.aborted) events.emit("change", undefined);
    };
    justDropped.set(side, setTimeout(showAbsence, graceMs));
  }

  events.on("state", ({ before, now: { you, match } }) => {
    if (!before || match.slow || before.match.status === "waiting") return;
    for (const side of /** @type {Side[]} */ (["white", "black"])) {
      const [was, is] = [before.match[side], match[side]];
      if (!is.player) continue;
      const seemedAway = was.ai || (!was.connected && !justDropped.has(side));
      const isBack = seemedAway && is.connected && !is.ai;
      if (isBack && you === other(side) && !match.result) toast(text.absence.returned(is.player.name));
      if (is.connected || is.ai) endGrace(side);
      else if (was.connected) startGrace(side);
    }
  });

  return (state) => {
    const match = { ...state.match };
    for (const side of justDropped.keys()) match[side] = { ...match[side], connected: true };
    return { ...state, match };
  };
}
