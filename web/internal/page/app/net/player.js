// Tells the server who this tab plays as, and changes that.

import { reconnect, server, session } from "./connection.js";
import { claimDevice } from "./handover.js";
import { dropForgottenEntry, identity, own } from "./identity.js";
import { cancelSeek } from "./seek.js";
import { socket, transmit } from "./socket.js";

/** @import { Refusal } from "./wire" */

/**
 * Changes the player's name. A name is fixed for a socket, so this opens another.
 * @param {string} name "" for a generated one
 */
export function rename(name) {
  if (name.trim() === identity.name) return;
  identity.name = name.trim();
  reconnect();
}

/** @type {(() => void) | undefined} */
let firstConnection;

/**
 * A new tab on a shared device is nobody until it has been told who is playing.
 * @param {() => void} connect
 */
export function connectOnceChosen(connect) {
  if (identity.undecided) firstConnection = connect;
  else connect();
}

/**
 * Makes this tab another player. That gives up a seat, so ask `mayLeaveSeat` first.
 * @param {() => void} change
 */
export function changePlayer(change) {
  cancelSeek();
  change();
  claimDevice();
  session.welcome = session.followed = undefined;
  const start = firstConnection ?? reconnect;
  firstConnection = undefined;
  start();
}

export const playAsSomeoneElse = () => changePlayer(() => identity.becomeGuest("unnamed"));

/** Leaves nothing on the screen of a player who is no longer this tab's. */
function reloadIfOutdated() {
  if (!identity.outdated) return;
  document.body.hidden = true;
  location.reload();
}

function hello() {
  if (identity.outdated) return;
  transmit({ type: "hello", token: identity.token, name: identity.name || undefined, ref: "hello" });
}

/**
 * What was stored may be damaged: go on without it.
 * @param {Refusal} refusal
 */
function mendHello({ code }) {
  if (code === "bad_name" || (code === "bad_message" && identity.name)) identity.name = "";
  else if (code === "bad_token" || code === "bad_message") identity.token = undefined;
  else return;
  hello();
}

socket.on("open", hello);
server.on("error", (refusal) => refusal.ref === "hello" && mendHello(refusal));
server.on("welcome", ({ token, player, publicName }) => {
  if (identity.outdated) return;
  identity.token = token;
  own().set("id", player.id);
  own().set("madeUpName", publicName);
});
addEventListener("storage", reloadIfOutdated);
addEventListener("pageshow", reloadIfOutdated);
// This is heard before the router, which starts later.
addEventListener("popstate", dropForgottenEntry);
