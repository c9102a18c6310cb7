// What every embedded page starts with. Each socket is a new guest, since an embed never reads the stored player.

import { root } from "../lib/config.js";
import { fill, h } from "../lib/dom.js";
import { connect, server } from "../net/connection.js";
import { socket, transmit } from "../net/socket.js";
import { watch } from "../text/watch.js";

const text = watch.embed;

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

const status = h("p", { class: "embed-status", role: "status" });
server.on("status", (now) => fill(status, now !== "online" && h("span", { class: "tag" }, text.offline)));
fill(document.getElementById("main") ?? document.body, h("h1", { class: "unseen" }, text.title), content, status);
socket.on("open", () => transmit({ type: "hello" }));
connect(() => false);
