// One small board that is never empty: a live match, or else a replay.

import { session } from "../../net/connection.js";
import { exhibit as text } from "../../text/exhibit.js";
import { createExhibit, sceneOf } from "./exhibit.js";
import { playReplays } from "./replays.js";

/** @import { Match } from "../../net/wire" */

/** @param {AbortSignal} signal */
export function createShowcase(signal) {
  const exhibit = createExhibit();
  /** @type {string | undefined} */
  let liveId;
  /** @type {AbortController | undefined} */
  let replaying;
  signal.addEventListener("abort", () => replaying?.abort());

  /**
   * A match keeps the board for as long as it is among them.
   * @param {Match[]} featured the lobby's live matches
   */
  function show(featured) {
    const match = featured.find(({ id }) => id === liveId) ?? featured[0];
    liveId = match?.id;
    if (match) {
      replaying?.abort();
      replaying = undefined;
      // To watch one's own match would be to leave its seat.
      const own = [match.white, match.black].some(({ player }) => player?.id === session.welcome?.player.id);
      exhibit.show({ ...sceneOf(match), link: { href: own ? `m/${match.id}` : "tv", words: text.watch } });
    } else if (!replaying && !signal.aborted) {
      replaying = new AbortController();
      playReplays(exhibit, replaying.signal);
    }
  }

  return { el: exhibit.el, show };
}
