// /embed/m/{id}: one match, and then its rematches.

import { idToAsk } from "../lib/code.js";
import { watch } from "../text/watch.js";
import { watchMatch } from "./board.js";
import { addressedId, giveUp } from "./frame.js";

/** @import { Match } from "../net/wire" */

/** @param {string} id */
function show(id) {
  const stop = new AbortController();
  /** @type {Match | undefined} */
  let before;

  /** @param {Match} match */
  function onState(match) {
    // An embed of an old match stays with it. One that saw the match end goes on to the rematch.
    if (before && !before.next && match.next) {
      stop.abort();
      show(match.next);
    }
    before = match;
  }

  function onMissing() {
    stop.abort();
    giveUp(watch.embed.missing);
  }

  watchMatch(id, { onState, onMissing, signal: stop.signal });
}

show(idToAsk(addressedId()));
