// The search for an opponent. It outlives views and sockets, and opens the match it finds.

import { Emitter } from "../lib/events.js";
import { here, navigate } from "../shell/router.js";
import { request, send, server, session } from "./connection.js";
import { handoverLeftMs } from "./handover.js";
import { own } from "./identity.js";
import { myMatches } from "./me.js";
import { isTemporary } from "./refusal.js";
import { engagement, engagements, mayLeaveSeat } from "./seat.js";

/** @import { Clock, Refusal, Rules, Seek } from "./wire" */
/** @typedef {{ rules?: Rules, clock?: Clock, group?: string, any?: boolean, humans?: boolean }} Wish */

const retryMs = 2000;
/** The lobby may go on listing a seek for a moment after another has replaced it. */
const ownSeeksKept = 4;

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
let accepting = false;
/** The timer that will send the search. */
let nextAsk = 0;
/** @type {{ player?: string, until: number }} A break from strangers after no-shows, which ends by `Date.now`. */
let rest = { until: 0 };

/** How long the server will go on refusing this player a stranger. */
export const restLeftMs = () => (rest.player === session.welcome?.player.id ? Math.max(0, rest.until - Date.now()) : 0);

/** @returns {string[]} the ids of the player's latest seeks, from any tab */
const ownSeeks = () => own().get("seeks") ?? [];

/** @param {Seek} seek */
export const isOwnSeek = ({ id }) => ownSeeks().includes(id);

/** The search under way, if any. `since` is on the clock of `performance.now`. */
export const currentSeek = () => wish;

/** Whether a search must wait, because the player is in a match that the queue or a group has made. */
export const isHeldUp = () =>
  myMatches().some(
    ({ status, kind, standIn }) => status === "playing" && (kind === "public" || kind === "group") && !standIn,
  );

function ask() {
  clearTimeout(nextAsk);
  if (!wish) return;
  // A seek that overtook the last player's cancel would pair two pupils at one device.
  const waitMs = wish.group ? handoverLeftMs() : 0;
  if (waitMs > 0) return askLater(waitMs);
  const { since: _, ...fields } = wish;
  send({ type: "seek", ...fields, ref: "seek" });
}

/** @param {number} waitMs */
function askLater(waitMs) {
  nextAsk = setTimeout(ask, waitMs);
}

/** @param {typeof wish} next */
function set(next) {
  wish = next;
  seeks.emit("change", undefined);
}

/** A pairing would take the player out of a friend's match, so they are asked first. It never ends a paired one. */
const needsConsent = () => engagement()?.paired === false;

/**
 * Starts a search, and repeats it after each reconnection, behind any `enter` sent from `whenOnline`.
 * @param {Wish} wanted
 */
export async function seek(wanted) {
  if (!wish && needsConsent() && !(await mayLeaveSeat())) return;
  set({ ...wanted, since: performance.now() });
  ask();
}

/**
 * Plays someone in the lobby, on their terms. If that is refused, a search under way goes on.
 * @param {Seek} seek
 */
export async function acceptSeek({ id }) {
  if (accepting) return;
  accepting = true;
  try {
    if (needsConsent() && !(await mayLeaveSeat())) return;
    await request({ type: "seek", with: id }, "paired");
  } catch (error) {
    const refusal = /** @type {Refusal} */ (error);
    const reason = refusal.reason ?? { not_found: "seek_gone", not_allowed: "own_seek" }[refusal.code];
    seeks.emit("refused", { ...refusal, reason });
  } finally {
    accepting = false;
  }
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

server.on("seeking", ({ id }) => {
  if (!id || wish?.group) return;
  own().set("seeks", [...ownSeeks(), id].slice(-ownSeeksKept));
  seeks.emit("change", undefined);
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
  const resting = refusal.reason === "no_shows";
  if (resting) rest = { player: session.welcome?.player.id, until: Date.now() + (refusal.retryInMs ?? 0) };
  if (refusal.ref !== "seek") return;
  // A search that began again by itself after the break would be likely to find its player gone once more.
  if (isTemporary(refusal) && !resting) return askLater(retryMs);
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
