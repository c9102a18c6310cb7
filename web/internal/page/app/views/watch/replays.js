// What there is to see while no match is on: recent decisive matches, or else a sample game.

import { root } from "../../lib/config.js";
import { fill, h } from "../../lib/dom.js";
import { boardAt } from "../../lib/notation.js";
import { exhibit as text } from "../../text/exhibit.js";
import { icon } from "../../ui/icon.js";
import { describeResult, sceneOf } from "./exhibit.js";

/** @import { Match, Result } from "../../net/wire" */
/** @import { Exhibit, Scene } from "./exhibit.js" */

/** @typedef {Pick<Scene, "kind" | "names" | "link" | "board"> & { moves: string[], result?: Result }} Recording */

const moveMs = 1200;
const endingMs = 5000;
const retryMs = 30_000;
/** A longer match is joined this many moves before its end. */
const mostMoves = 30;

/**
 * Not net/api.js, which reads the stored player.
 * @param {string} path
 * @param {AbortSignal} signal
 */
async function get(path, signal) {
  const response = await fetch(new URL(`api/${path}`, root), { signal });
  if (!response.ok) throw new Error(`${path} has status ${response.status}`);
  return response.json();
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Recording[]>}
 */
async function fetchRecordings(signal) {
  /** @type {{ matches: Match[] }} */
  const { matches } = await get("replays", signal);
  if (matches.length === 0) {
    return [{ ...(await get("sample", signal)), kind: "sample", names: { white: text.ai, black: text.ai } }];
  }
  return matches.map((match) => ({
    ...sceneOf(match),
    kind: "replay",
    moves: match.moves,
    link: { href: `review/${match.id}`, words: text.review },
  }));
}

/**
 * Shows one position at each step, for ever, and yields how long to leave it up.
 * @param {Exhibit} exhibit
 * @param {Recording[]} recordings
 * @returns {Generator<number, never>}
 */
function* frames(exhibit, recordings) {
  for (;;) {
    for (const recording of recordings) {
      const { moves } = recording;
      for (let ply = Math.max(0, moves.length - mostMoves); ply <= moves.length; ply++) {
        const result = ply === moves.length ? recording.result : undefined;
        const caption = result ? describeResult(result) : text.progress(ply, moves.length);
        exhibit.show({ ...recording, board: boardAt(recording, ply), last: moves[ply - 1], result, caption });
        yield result ? endingMs : moveMs;
      }
    }
  }
}

/**
 * Plays replays in an exhibit until the signal aborts. While the tab is hidden or the board is off screen, it makes
 * no request and runs no timer. The list is fetched once, since only a live match can add to it.
 * @param {Exhibit} exhibit
 * @param {AbortSignal} signal
 */
export function playReplays(exhibit, signal) {
  /** @type {"unasked" | "asking" | Generator<number, never>} */
  let reel = "unasked";
  let onScreen = false;
  let paused = false;
  let waitMs = 0;
  let timer = 0;
  const pause = h("button", { class: "button quiet small", onclick: () => setPaused(!paused) });

  function schedule() {
    clearTimeout(timer);
    const looking = onScreen && !document.hidden && !signal.aborted;
    if (looking && !paused && reel !== "asking") timer = setTimeout(advance, waitMs);
  }

  /** @param {boolean} isPaused */
  function setPaused(isPaused) {
    paused = isPaused;
    pause.title = paused ? text.resume : text.pause;
    pause.setAttribute("aria-label", pause.title);
    fill(pause, icon(paused ? "play" : "pause"));
    schedule();
  }

  async function load() {
    reel = "asking";
    // The connection's own notice speaks for a failure.
    const recordings = await fetchRecordings(signal).catch(() => undefined);
    if (signal.aborted) return;
    reel = recordings ? frames(exhibit, recordings) : "unasked";
    waitMs = recordings ? 0 : retryMs;
    if (recordings) exhibit.bar.append(pause);
    setPaused(false);
  }

  function advance() {
    if (typeof reel === "string") return void load();
    waitMs = reel.next().value;
    schedule();
  }

  const observer = new IntersectionObserver((entries) => {
    onScreen = entries[entries.length - 1].isIntersecting;
    schedule();
  });
  // A match that has ended must not stay up as live while the replays are fetched.
  exhibit.clear();
  observer.observe(exhibit.el);
  document.addEventListener("visibilitychange", schedule, { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    observer.disconnect();
    pause.remove();
  });
}
