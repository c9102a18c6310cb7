// A group's link: the door for a newcomer, the waiting room for a member, the wall for the host.

import { spellCode, tidyCode } from "../../lib/code.js";
import { fill, h } from "../../lib/dom.js";
import { session, whenOnline } from "../../net/connection.js";
import { identity, own } from "../../net/identity.js";
import { changePlayer } from "../../net/player.js";
import { setAddress, setTitle } from "../../shell/router.js";
import { group as text } from "../../text/group.js";
import { closeUp } from "./close-up.js";
import { door, shutDoor } from "./door.js";
import { fetchHosted, forgetHosted, hosts } from "./hosted.js";
import { createRoom } from "./member.js";
import { enter, hasEntered, membership, tieTo } from "./membership.js";
import { createWall } from "./wall.js";

/** @import { Group } from "../../net/wire" */
/** @typedef {{ el: HTMLElement, show?: (group: Group) => void }} Screen */

/** @param {import("../../shell/router.js").View} view */
export default function group({ root, id: typed, query, signal }) {
  const id = tidyCode(typed).slice(0, 32) || "-";
  const board = query.get("board");
  /** @type {(Screen & { kind: string, stop: AbortController }) | undefined} */
  let screen;
  signal.addEventListener("abort", () => screen?.stop.abort());

  /** @type {(kind: string, build: (signal: AbortSignal) => Screen) => Screen} */
  function use(kind, build) {
    if (screen?.kind === kind) return screen;
    const hadFocus = root.contains(document.activeElement);
    screen?.stop.abort();
    const stop = new AbortController();
    setTitle(text.title(spellCode(id)));
    screen = { ...build(stop.signal), kind, stop };
    fill(root, screen.el);
    if (hadFocus) root.focus({ preventScroll: true });
    return screen;
  }

  function draw() {
    const tie = tieTo(id);
    const { state, shut } = tie ?? {};
    if (shut === "not_found") forgetHosted(id);
    if (shut) use(shut, () => ({ el: shutDoor(shut, id) }));
    else if (state?.host && board) use("close-up", (signal) => ({ el: closeUp(id, tidyCode(board), signal) }));
    else if (state?.host) use("wall", (signal) => createWall(id, signal)).show?.(state.group);
    else if (state) use("room", (signal) => createRoom(id, signal)).show?.(state.group);
    else if (tie || !session.welcome)
      use("opening", () => ({ el: h("div", { class: "page loading" }, h("h1", {}, text.opening)) }));
    else use("door", () => ({ el: door(id) }));
  }

  // The host's trial, in a tab of its own. The mark goes, or each refresh would make another pupil.
  if (query.has("pupil")) {
    setAddress(`g/${id}`);
    changePlayer(() => identity.becomeGuest("trial"));
  }

  /** A player with two devices may have made this group on the other one. */
  async function recogniseHost() {
    await fetchHosted();
    if (hosts(id) && !tieTo(id) && !signal.aborted) enter(id);
  }

  membership.on("change", draw, signal);
  // Opening the link makes nobody a member: only the door's button does.
  let arrived = false;
  whenOnline(() => {
    const known = hasEntered(id) || hosts(id);
    const tie = tieTo(id);
    if (!arrived && (tie?.shut || (known && !tie))) enter(id);
    if (!arrived && !known && own().get("carried")) recogniseHost();
    arrived = true;
    draw();
  }, signal);
  draw();
}
