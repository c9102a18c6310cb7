// Chooses which live match to show, and when to move on.

/** @import { Match } from "../../net/wire" */

/** Long enough to read how a match ended. */
const lingerMs = 4000;

/**
 * Runs one programme at a time, and aborts its signal when the next begins.
 * @param {{ live: (id: string, signal: AbortSignal) => void, idle: (signal: AbortSignal) => void }} programmes
 *   `live` must `report` each state of its match, or `drop` the match if it cannot be shown
 * @param {AbortSignal} signal
 */
export function createChannel(programmes, signal) {
  /** @type {string[]} */
  let ids = [];
  /** @type {Set<string>} Matches that cannot be shown, but that the lobby may list for a moment more. */
  let dropped = new Set();
  /** @type {{ id?: string, stop: AbortController } | undefined} Without an id, it is the idle programme. */
  let showing;
  let timer = 0;

  function stopLingering() {
    clearTimeout(timer);
    timer = 0;
  }

  /** The other matches, starting after the one on show. */
  function others() {
    const index = ids.indexOf(showing?.id ?? "");
    return [...ids.slice(index + 1), ...ids.slice(0, Math.max(0, index))].filter((id) => !dropped.has(id));
  }

  /** Ends the programme. The next offer starts another. */
  function stop() {
    stopLingering();
    showing?.stop.abort();
    showing = undefined;
  }

  /** @param {string | undefined} id */
  function tuneIn(id) {
    stop();
    showing = { id, stop: new AbortController() };
    if (id) programmes.live(id, showing.stop.signal);
    else programmes.idle(showing.stop.signal);
  }

  /** @param {string} [rematch] */
  function drop(rematch) {
    if (showing?.id) dropped.add(showing.id);
    tuneIn(rematch ?? others()[0]);
  }

  /** @param {Match[]} matches the live matches that may be shown */
  function offer(matches) {
    ids = matches.filter(({ paused }) => !paused).map(({ id }) => id);
    dropped = new Set(ids.filter((id) => dropped.has(id)));
    const [next] = others();
    if (!showing || (!showing.id && next)) tuneIn(next);
  }

  /**
   * @param {Match} match
   * @returns {boolean} whether the channel is about to move on
   */
  function report(match) {
    const stopped = match.status === "over" || Boolean(match.paused);
    if (!stopped) stopLingering();
    else if (!timer || match.next) {
      stopLingering();
      timer = setTimeout(() => drop(match.next), lingerMs);
    }
    return stopped;
  }

  signal.addEventListener("abort", stop);
  return { offer, report, drop, stop, skip: () => tuneIn(others()[0]), hasOthers: () => others().length > 0 };
}
