// What must stay in sight on any view: a lost connection, a search, a match left running.

import { h, region } from "../lib/dom.js";
import { server, session } from "../net/connection.js";
import { engagement } from "../net/seat.js";
import { cancelSeek, currentSeek, seeks } from "../net/seek.js";
import { common } from "../text/common.js";
import { toastRefusal } from "../ui/toast.js";
import { here, router } from "./router.js";

/** @import { Child } from "../lib/dom.js" */

const text = common.notices;

/**
 * @param {string} kind
 * @param {Child[]} content
 */
const bar = (kind, ...content) => h("div", { class: `bar ${kind}` }, content);

const atMatch = () => here().startsWith("m/");

const el = h("div", { class: "notices", role: "status" });

/** Makes room for one more notice, and returns the function that shows it. */
export const addNotice = () => region(el.appendChild(h("div")));

export function notices() {
  const [connection, search, match] = [addNotice(), addNotice(), addNotice()];
  const update = () => {
    const { status } = session;
    connection(status, () => (status === "offline" || status === "blocked") && bar(status, text[status]));

    const wish = currentSeek();
    const seeking = wish !== undefined && !wish.group && here() !== "";
    const stop = () => h("button", { class: "button small", onclick: cancelSeek }, text.stop);
    search(seeking, () => seeking && bar("", h("span", { class: "spinner" }), text.seeking, stop()));

    // Only another person is kept waiting; the front page lists the rest.
    const on = atMatch() ? undefined : engagement();
    const back = () => h("a", { class: "button small primary", href: `m/${on?.id}` }, text.back);
    const mine = session.followed?.you === session.followed?.match.turn;
    match([on, mine], () => on && bar("", mine ? text.yourTurn : text.matchOn, back()));
  };
  server.on("status", update);
  server.on("state", update);
  seeks.on("change", update);
  router.on("shown", update);
  seeks.on("refused", toastRefusal);
  return el;
}
