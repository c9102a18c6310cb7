// One match in an embed, with its clocks and commentary.

import { every, setText } from "../lib/dom.js";
import { send, server, session } from "../net/connection.js";
import { keepAsking } from "../net/retry.js";
import { game } from "../text/game.js";
import { clockLeft, formatClock, readsInWords } from "../views/match/clock.js";
import { overruled } from "../views/match/counted.js";
import { createExhibit, sceneOf } from "../views/watch/exhibit.js";
import { describeOutlook } from "../views/watch/outlook.js";
import { display } from "./frame.js";

/** @import { Match } from "../net/wire" */
/** @import { Stamped } from "../views/match/follow.js" */

const tickMs = 100;

/**
 * Watches a match until the signal aborts.
 * @param {string} id
 * @param {{ onState: (match: Match) => void, onMissing: () => void, extra?: HTMLElement, signal: AbortSignal }} options
 *   `extra` goes above the board
 */
export function watchMatch(id, { onState, onMissing, extra, signal }) {
  const exhibit = createExhibit({ target: "_blank" });
  if (extra) exhibit.bar.append(extra);
  /** @type {Stamped | undefined} */
  let state;

  function showClocks() {
    // While the socket is down, nobody here knows how the clocks stand.
    if (!state || document.hidden || session.status !== "online") return;
    for (const side of /** @type {const} */ (["white", "black"])) {
      const ms = clockLeft(state, side);
      if (ms === undefined) continue;
      setText(exhibit.clocks[side], readsInWords(state.match, ms) ? game.span(ms) : formatClock(ms));
    }
  }

  server.on(
    "state",
    (message) => {
      if (message.match.id !== id) return;
      state = { ...message, at: performance.now() };
      const scene = sceneOf(state.match);
      const counted = overruled(state.match);
      const caption = counted ? `${counted.title}. ${counted.detail}` : `${scene.caption} ${describeOutlook(state)}`;
      exhibit.show({ ...scene, caption });
      showClocks();
      display(exhibit.el);
      onState(state.match);
    },
    signal,
  );
  every(tickMs, showClocks, signal);
  keepAsking({ type: "watch", match: id, ref: `watch ${id}` }, onMissing, signal);
  signal.addEventListener("abort", () => send({ type: "leave", match: id }));
}
