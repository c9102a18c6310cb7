// This tab's tie to one group. It outlives views and sockets, so that a member keeps
// their place in line through a warm-up, a refresh or a lost connection.

import { Emitter } from "../../lib/events.js";
import { tab } from "../../lib/storage.js";
import { send, server, session, whenOnline } from "../../net/connection.js";
import { claimDevice, handedOver } from "../../net/handover.js";
import { isTemporary } from "../../net/refusal.js";
import { cancelSeek, currentSeek, seek, seeks } from "../../net/seek.js";
import { here, router } from "../../shell/router.js";
import { group as text } from "../../text/group.js";
import { toast } from "../../ui/toast.js";
import { showWayBack } from "./way-back.js";

/** @import { GroupState, Refusal } from "../../net/wire" */
/** @typedef {keyof typeof text.shut} Shut */

const retryMs = 2000;

/** @type {Emitter<{ change: void }>} */
export const membership = new Emitter();

/**
 * `shut` says why the player is not in the group; until then, `state` is its latest.
 * @type {{ id: string, player?: string, state?: GroupState, shut?: Shut, stop: AbortController } | undefined}
 */
let tie;

/** @param {string} id */
export const tieTo = (id) => (tie?.id === id ? tie : undefined);

/** @param {string} id */
export const hasEntered = (id) => tab.get("entered") === id;

/** A break belongs to one player in one group, since a tab can change both. */
const breakIn = (/** @type {string | undefined} */ id) => `${session.welcome?.player.id} ${id}`;

/** @param {string} id */
export const isResting = (id) => tab.get("resting") === breakIn(id);

/** Leaves the line until the player asks to be back in it, however often the page is loaded. */
export function takeBreak() {
  tab.set("resting", breakIn(tie?.id));
  cancelSeek();
}

const changed = () => membership.emit("change", undefined);

function release() {
  tie?.stop.abort();
  if (tie && currentSeek()?.group === tie.id) cancelSeek();
}

/** Stops following. A member stays a member, and the door lets them back. */
function untie() {
  release();
  tie = undefined;
  tab.set("entered", undefined);
  changed();
}

/** @param {Shut} reason */
function shutOut(reason) {
  if (!tie) return;
  release();
  if (tie.state && !here().startsWith("g/")) toast(`${text.shut[reason].title}.`);
  Object.assign(tie, { shut: reason, state: undefined });
  if (reason !== "removed") tab.set("entered", undefined);
  changed();
}

/**
 * Follows a group from now on, and becomes a member of it unless its host.
 * @param {string} id
 */
export function enter(id) {
  release();
  /** @type {NonNullable<typeof tie>} */
  const own = { id, stop: new AbortController() };
  const { signal } = own.stop;
  const ref = `enter ${id}`;
  tie = own;

  function knock() {
    const player = session.welcome?.player.id;
    own.player ??= player;
    if (own.player === player) return void send({ type: "enter", group: id, ref });
    // The tab has become somebody else, who has not asked to join.
    untie();
  }

  /** @param {GroupState} state */
  function onGroup(state) {
    if (state.group.id !== id) return;
    if (!own.state) tab.set("entered", id);
    own.state = state;
    changed();
  }

  /** @param {Refusal} refusal */
  function onError(refusal) {
    if (refusal.ref !== ref) return;
    if (isTemporary(refusal)) return void setTimeout(() => signal.aborted || knock(), retryMs);
    const shut = [refusal.reason, refusal.code].find((word) => word && word in text.shut) ?? "other";
    shutOut(/** @type {Shut} */ (shut));
  }

  server.on("group", onGroup, signal);
  server.on("error", onError, signal);
  server.on("removed", ({ group }) => group === id && shutOut("removed"), signal);
  whenOnline(knock, signal);
  changed();
}

/** Takes the tie up again after a refresh on another view, and the place in line too. */
export function resume() {
  const group = tab.get("entered");
  if (typeof group !== "string" || tie || here().startsWith("g/")) return;
  enter(group);
  if (tab.get("waitingIn") === group) seek({ group });
}

/** The `since` of the last search for which the device was claimed. */
let claimedFor = 0;

// Two pupils at one device cannot play at once, least of all each other. So the later one
// to get in line claims the device, and the other's tab takes a break.
seeks.on("change", () => {
  const wish = currentSeek();
  if (!wish?.group || wish.since === claimedFor) return;
  claimedFor = wish.since;
  tab.set("resting", undefined);
  claimDevice();
});
addEventListener("storage", () => {
  if (currentSeek()?.group && handedOver()) takeBreak();
});

const drawWayBack = () => showWayBack(tie?.state, untie);
membership.on("change", drawWayBack);
router.on("shown", drawWayBack);
server.on("state", drawWayBack);
seeks.on("change", drawWayBack);
seeks.on("change", () => tab.set("waitingIn", currentSeek()?.group));
