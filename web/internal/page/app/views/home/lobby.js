// Who is here, and who is waiting for a match.

import { h, setText } from "../../lib/dom.js";
import { holdControls } from "../../lib/guard.js";
import { server, session } from "../../net/connection.js";
import { acceptSeek, currentSeek, isOwnSeek, seeks } from "../../net/seek.js";
import { home as words } from "../../text/home.js";
import { icon } from "../../ui/icon.js";
import { summarise } from "../../ui/presets.js";

/** @import { Lobby, Seek } from "../../net/wire" */

const text = words.lobby;

/** @param {Seek} seek */
function row(seek) {
  const name = h("strong", {}, h("bdi", {}, seek.name), " ", seek.bot && h("span", { class: "tag" }, text.bot));
  const who = h("span", {}, name, " ", h("span", { class: "note" }, summarise(seek)));
  const parts = [icon(seek.bot ? "ai" : "user"), who, " ", h("b", {}, text.play)];
  return h("li", { "data-seek": seek.id }, h("button", { class: "home-seek", onclick: () => acceptSeek(seek) }, parts));
}

/**
 * A row keeps its element, and so the keyboard's focus. The oldest seek comes first, so a new one goes at the end.
 * @param {HTMLElement} list
 * @param {Seek[]} waiting
 */
function showRows(list, waiting) {
  const added = new Map(waiting.map((seek) => [seek.id, seek]));
  for (const item of list.querySelectorAll("li")) {
    const stillWaiting = added.delete(item.dataset.seek ?? "");
    if (!stillWaiting) item.remove();
  }
  list.append(...[...added.values()].map(row));
  list.hidden = waiting.length === 0;
}

/** @param {AbortSignal} signal */
export function createLobby(signal) {
  const counts = h("p", { class: "home-online" });
  const nobody = h("p", { class: "note" });
  const people = h("ul", { "aria-label": text.people });
  const botsTitle = h("h3", { id: "bots-title" }, text.bots);
  const bots = h("ul", { "aria-labelledby": "bots-title" });
  const title = h("h2", { id: "lobby-title", tabindex: -1 }, text.title);
  const parts = [h("div", { class: "row" }, title, counts), nobody, people, botsTitle, bots];
  const el = h("section", { class: "home-lobby", "aria-labelledby": "lobby-title" }, parts);
  /** @type {Lobby | undefined} Nothing while there is no connection. */
  let lobby;

  function draw() {
    const others = lobby?.seeks.filter((seek) => !isOwnSeek(seek)) ?? [];
    const waitingPeople = others.filter(({ bot }) => !bot);
    const waitingBots = others.filter(({ bot }) => bot);
    const before = [...el.querySelectorAll("li")];
    const hadFocus = el.contains(document.activeElement);
    showRows(people, waitingPeople);
    showRows(bots, waitingBots);
    // A tap that was meant for someone who has gone must not start a match with whoever took their place.
    for (const [index, item] of [...el.querySelectorAll("li")].entries()) {
      if (before[index] && before[index] !== item) holdControls(item);
    }
    if (hadFocus && !el.contains(document.activeElement)) title.focus({ preventScroll: true });
    botsTitle.hidden = bots.hidden;
    counts.hidden = !lobby;
    // The count may be a few seconds old, and so leave out the visitor or someone who is listed.
    if (lobby) setText(counts, text.counts(Math.max(lobby.online, others.length + 1), lobby.playing));
    const cutOff = session.status === "offline" || session.status === "blocked";
    nobody.hidden = lobby ? waitingPeople.length > 0 : !cutOff;
    if (cutOff) setText(nobody, text.unknown);
    else setText(nobody, currentSeek() ? text.nobodyElse : text.nobody);
  }

  /** @param {Lobby} [latest] */
  function show(latest) {
    lobby = latest;
    draw();
  }

  seeks.on("change", draw, signal);
  server.on("status", () => (session.status === "online" ? draw() : show()), signal);
  draw();
  return { el, show };
}
