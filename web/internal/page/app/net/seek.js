// The search for an opponent. It outlives views and sockets, and opens the match it finds.

import { Emitter } from "../lib/events.js";
import { here, navigate } from "../shell/router.js";
import { send, server } from "./connection.js";
import { myMatches } from "./me.js";
import { isTemporary } from "./refusal.js";
import { engagement, engagements, mayLeaveSeat } from "./seat.js";

/** @import { Clock, Refusal, Rules } from "./wire" */
/** @typedef {{ rules?: Rules, clock?: Clock, group?: string }} Wish */

const retryMs = 2000;

/**
 * `ended` says that the search has stopped although the player did not stop it.
 * @type {Emitter<{ change: void, refused: Refusal, ended: void }>}
 */
export const seeks = new Emitter();

/** @type {(Wish & { since: number }) | undefined} */
let wish;
/** Cancels whose answers are still to come. */
let cancels = 0;
/** @type {string | undefined} The match that `paired` has named, until its first state comes. */
let pairedMatch;

/** The search under way, if any. `since` is on the clock of `performance.now`. */
export const currentSeek = () => wish;

/** Whether a search must wait, because the player is in a match that the queue or a group has made. */
export const isHeldUp = () =>
  myMatches().some(
    ({ status, kind, standIn }) => status === "playing" && (kind === "public" || kind === "group") && !standIn,
  );

const ask = () => wish && send({ type: "seek", rules: wish.rules, clock: wish.clock, group: wish.group, ref: "seek" });

/** @param {typeof wish} next */
function set(next) {
  wish = next;
  seeks.emit("change", undefined);
}

/**
 * Starts a search, and repeats it after each reconnection, behind any `enter` sent from `whenOnline`.
 * A pairing would take the player out of a friend's match, so they are asked first. The server never takes them
 * out of a paired one.
 * @param {Wish} wanted
 */
export async function seek(wanted) {
  const seat = engagement();
  const needsConsent = seat && !seat.paired && !wish;
  if (needsConsent && !(await mayLeaveSeat())) return;
  set({ ...wanted, since: performance.now() });
  ask();
}

/** Stops the search. A pairing that overtakes the cancel is still opened. */
export function cancelSeek() {
  if (!wish) return;
  const sent = send({ type: "cancel" });
  if (sent) cancels++;
  set(undefined);
}

server.on("ready", () => {
  cancels = 0;
  pairedMatch = undefined;
  ask();
});

server.on("cancelled", () => {
  // The answer to an old cancel must not end a newer search.
  if (cancels > 0) {
    cancels--;
  } else if (wish) {
    set(undefined);
    seeks.emit("ended", undefined);
  }
});

// The server ends a search when a match with a person starts. If its word was lost with the socket, the page
// must not send that search again.
engagements.on("change", () => {
  if (!wish || !engagement()) return;
  cancelSeek();
  seeks.emit("ended", undefined);
});

server.on("error", (refusal) => {
  if (refusal.ref !== "seek") return;
  if (isTemporary(refusal)) return void setTimeout(ask, retryMs);
  set(undefined);
  seeks.emit("refused", refusal);
});

server.on("paired", ({ match }) => {
  cancels = 0;
  pairedMatch = match;
  set(undefined);
});

// The view opens once the seat has moved, or it would ask whether to leave the one before.
server.on("state", ({ match }) => {
  if (match.id !== pairedMatch) return;
  pairedMatch = undefined;
  if (here() !== `m/${match.id}`) navigate(`m/${match.id}`);
});
