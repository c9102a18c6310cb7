// What every embedded page starts with. Each socket is a new guest, since an embed never reads the stored player.

import { root } from "../lib/config.js";
import { fill, h } from "../lib/dom.js";
import { connect, send, server, whenOnline } from "../net/connection.js";
import { isTemporary } from "../net/refusal.js";
import { socket, transmit } from "../net/socket.js";
import { watch } from "../text/watch.js";

/** @import { Outgoing } from "../net/wire" */

const text = watch.embed;
const retryMs = 2000;

/** An embed has one view, which lasts as long as the page. */
export const forever = new AbortController().signal;

/** The match's id, or the event's key, with which the address ends. */
export const addressedId = () => location.pathname.replace(/\/$/, "").split("/").at(-1) ?? "";

const content = h("div");

/** @param {HTMLElement} el */
export const display = (el) => el.isConnected || fill(content, el);

/** @param {string} words why there is nothing to show */
export function giveUp(words) {
  const home = h("a", { class: "button", href: root.href, target: "_blank" }, text.open);
  display(h("div", { class: "stack embed-notice" }, h("p", {}, words), home));
}

/**
 * Sends a message on each new socket, and again after a temporary refusal.
 * @param {Outgoing & { ref: string }} message
 * @param {() => void} onRefused
 * @param {AbortSignal} signal
 */
export function keepAsking(message, onRefused, signal) {
  const ask = () => signal.aborted || send(message);
  whenOnline(ask, signal);
  server.on(
    "error",
    (refusal) => {
      if (refusal.ref !== message.ref) return;
      if (isTemporary(refusal)) setTimeout(ask, retryMs);
      else onRefused();
    },
    signal,
  );
}

const status = h("p", { class: "embed-status", role: "status" });
server.on("status", (now) => fill(status, now !== "online" && h("span", { class: "tag" }, text.offline)));
fill(document.getElementById("main") ?? document.body, h("h1", { class: "unseen" }, text.title), content, status);
socket.on("open", () => transmit({ type: "hello" }));
connect(() => false);
