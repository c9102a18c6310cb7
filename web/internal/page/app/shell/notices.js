// What must stay in sight on any view: a lost connection, a search, a match that calls for its player.

import { h, region, setText } from "../lib/dom.js";
import { server, session } from "../net/connection.js";
import { me } from "../net/me.js";
import { cancelSeek, currentSeek, isHeldUp, seeks } from "../net/seek.js";
import { common } from "../text/common.js";
import { explain } from "../text/refusals.js";
import { announce, toastRefusal } from "../ui/toast.js";
import { calls } from "./calls.js";
import { here, router } from "./router.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Call } from "./calls.js" */

const text = common.notices;

/**
 * @param {string} kind
 * @param {Child[]} content
 */
const bar = (kind, ...content) => h("div", { class: `bar ${kind}` }, content);

const el = h("div", { class: "notices", role: "status" });

/** Makes room for one more notice, and returns the function that shows it. */
export const addNotice = () => region(el.appendChild(h("div")));

function connectionBar() {
  const { status } = session;
  return (status === "offline" || status === "blocked") && bar(status, text[status]);
}

/** What to say of the search. The front page and a group's room speak for a search that is going well. */
function searchNews() {
  const wish = currentSeek();
  if (!wish) return undefined;
  if (isHeldUp()) return text.heldUp;
  return wish.group || here() === "" ? undefined : text.seeking;
}

/** @param {string} news */
function searchBar(news) {
  const stop = h("button", { class: "button small", onclick: cancelSeek }, text.stop);
  return bar("", news === text.seeking && h("span", { class: "spinner" }), news, stop);
}

/** Makes room for a match's call. Its link stays put while the words change, and so keeps the keyboard's focus. */
function addCallNotice() {
  const show = addNotice();
  const words = h("span");
  /** @param {Call} call */
  const way = ({ id, followed }) =>
    h("a", { class: "button small primary", href: `m/${id}` }, followed ? text.back : text.open);
  /** @param {Call | undefined} call */
  return (call) => {
    setText(words, call?.words ?? "");
    show(call?.id, () => call && bar("", words, way(call)));
  };
}

/** Makes room for the operator's announcement. */
function addAnnouncement() {
  const show = addNotice();
  let words = "";
  const update = () => show(words, () => words !== "" && bar("", h("span", {}, words)));
  server.on("announcement", (announcement) => {
    words = announcement.text;
    update();
  });
  // One that still stands comes between a new socket's welcome and its first pong, so the bar need not flicker.
  server.on("welcome", () => {
    words = "";
  });
  server.on("pong", update);
}

export function notices() {
  addAnnouncement();
  const [showConnection, showSearch] = [addNotice(), addNotice()];
  const [showFollowed, showOther] = [addCallNotice(), addCallNotice()];
  const update = () => {
    showConnection(session.status, connectionBar);
    const news = searchNews();
    showSearch(news, () => news && searchBar(news));
    const { followed, other } = calls();
    showFollowed(followed);
    showOther(other);
  };
  server.on("status", update);
  // A new match's first state may be about to open its view, which needs no call.
  me.on("change", () => setTimeout(update));
  seeks.on("change", update);
  router.on("shown", update);
  seeks.on("refused", (refusal) => {
    // The front page shows a break after no-shows itself, with its countdown.
    if (refusal.reason === "no_shows" && here() === "") announce(explain(refusal));
    else toastRefusal(refusal);
  });
  seeks.on("ended", () => announce(text.searchEnded));
  return el;
}
