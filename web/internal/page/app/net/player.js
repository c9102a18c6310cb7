// Tells the server who this tab plays as, and changes that.

import { reconnect, server, session } from "./connection.js";
import { identity } from "./identity.js";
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

/** @param {() => void} change */
function changePlayer(change) {
  change();
  session.welcome = session.followed = undefined;
  reconnect();
}

export const playAsSomeoneElse = () => changePlayer(identity.split);

/** Drops the player, their name and every setting from this browser. */
export const forgetDevice = () => changePlayer(identity.forget);

function hello() {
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
server.on("welcome", ({ token }) => {
  identity.token = token;
});
addEventListener("storage", () => identity.forgotten && location.reload());
