// A group's link: the door for a newcomer, the waiting room for a member, the wall for the host.

import { idToAsk, spellCode, tidyCode } from "../../lib/code.js";
import { fill, h } from "../../lib/dom.js";
import { api } from "../../net/api.js";
import { session, whenOnline } from "../../net/connection.js";
import { identity, own } from "../../net/identity.js";
import { changePlayer } from "../../net/player.js";
import { setAddress, setTitle } from "../../shell/router.js";
import { group as text } from "../../text/group.js";
import { createCloseUp } from "./close-up.js";
import { door, shutDoor } from "./door.js";
import { createHostWall } from "./host-wall.js";
import { fetchHosted, forgetHosted, hosts } from "./hosted.js";
import { createRoom } from "./member.js";
import { enter, hasEntered, membership, tieTo } from "./membership.js";
import { steer } from "./steer.js";

/** @import { Group, GroupState } from "../../net/wire" */
/** @typedef {{ el: HTMLElement, show?: (group: Group) => void }} Screen */

/** @param {import("../../shell/router.js").View} view */
export default function group({ root, id: typed, query, signal }) {
  const id = idToAsk(typed);
  const board = query.get("board");
  /** @type {(Screen & { kind: string, stop: AbortController }) | undefined} */
  let screen;
  /** @type {{ missing?: boolean, title?: string } | undefined} What is known of the group before entering. */
  let preview;
  let lookedUp = false;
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

  /** Nobody is asked for a name at the door of a group that does not exist. */
  async function lookUp() {
    lookedUp = true;
    // After any other failure the door opens, and entering will tell.
    preview = await api(`groups/${encodeURIComponent(id)}`, { signal }).catch((refusal) => ({
      missing: refusal.code === "not_found",
    }));
    if (!signal.aborted) draw();
  }

  /** @param {GroupState} state */
  function screenFor({ host }) {
    if (!host) return use("room", (signal) => createRoom(id, signal));
    if (!board) return use("wall", (signal) => createHostWall(id, signal));
    /** @param {string} stop */
    const onStop = (stop) => steer({ stop });
    return use("close-up", (signal) => createCloseUp(`g/${id}`, tidyCode(board), { onStop, signal }));
  }

  function draw() {
    const tie = tieTo(id);
    const { state, shut = !tie && preview?.missing ? "not_found" : undefined } = tie ?? {};
    const isOutside = !tie && session.welcome !== undefined;
    if (isOutside && !lookedUp) lookUp();
    if (shut === "not_found") forgetHosted(id);
    if (shut) use(shut, () => ({ el: shutDoor(shut, id) }));
    else if (state) screenFor(state).show?.(state.group);
    else if (isOutside && preview) use("door", () => ({ el: door(id, preview?.title) }));
    else use("opening", () => ({ el: h("div", { class: "page loading" }, h("h1", {}, text.opening)) }));
    if (state?.group.title && !board) setTitle(state.group.title);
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
