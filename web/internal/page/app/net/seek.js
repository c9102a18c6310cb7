// The search for an opponent. It outlives views and sockets, and opens the match it finds.

import { Emitter } from "../lib/events.js";
import { navigate } from "../shell/router.js";
import { send, server } from "./connection.js";
import { isTemporary } from "./refusal.js";

/** @import { Clock, Refusal, Rules } from "./wire" */
/** @typedef {{ rules?: Rules, clock?: Clock, group?: string }} Wish */

/** @type {Emitter<{ change: void, refused: Refusal }>} */
export const seeks = new Emitter();

/** @type {(Wish & { since: number }) | undefined} */
let wish;
/** A pairing may overtake a cancel, and must still be played. */
let cancelling = false;
/** Cancels whose answers are still to come. */
let cancels = 0;

/** The search under way, if any. `since` is on the clock of `performance.now`. */
export const currentSeek = () => (cancelling ? undefined : wish);

const ask = () => wish && send({ type: "seek", rules: wish.rules, clock: wish.clock, group: wish.group, ref: "seek" });

/** @param {typeof wish} next */
function set(next) {
  wish = next;
  cancelling = false;
  seeks.emit("change", undefined);
}

/**
 * Starts a search, and repeats it after each reconnection, behind any `enter` sent from `whenOnline`.
 * @param {Wish} wanted
 */
export function seek(wanted) {
  set({ ...wanted, since: performance.now() });
  ask();
}

export function cancelSeek() {
  if (!currentSeek()) return;
  if (!send({ type: "cancel" })) return set(undefined);
  cancels++;
  cancelling = true;
  seeks.emit("change", undefined);
}

server.on("ready", () => {
  cancels = 0;
  if (cancelling) set(undefined);
  else ask();
});

server.on("cancelled", () => {
  // The answer to an old cancel must not end a newer search.
  const stale = cancels > 0 && !cancelling;
  cancels = Math.max(0, cancels - 1);
  if (!stale) set(undefined);
});

server.on("error", (refusal) => {
  if (refusal.ref !== "seek") return;
  if (isTemporary(refusal)) return void setTimeout(() => currentSeek() && ask(), 2000);
  set(undefined);
  seeks.emit("refused", refusal);
});

server.on("state", ({ you, match }) => {
  if (!wish || !you || match.status !== "playing") return;
  if (wish.group ? match.group !== wish.group : !match.public) return;
  cancels = 0;
  set(undefined);
  navigate(`m/${match.id}`);
});
