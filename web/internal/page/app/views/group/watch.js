// A group's watch link: the wall with no controls, or one of its boards.

import { idToAsk, tidyCode } from "../../lib/code.js";
import { fill, h } from "../../lib/dom.js";
import { watchEvent } from "../../net/event.js";
import { setTitle } from "../../shell/router.js";
import { group as words } from "../../text/group.js";
import { deadEnd } from "../../ui/dead-end.js";
import { announce } from "../../ui/toast.js";
import { action } from "../learn/desk.js";
import { createCloseUp } from "./close-up.js";
import { fullScreenButton } from "./full-screen.js";
import { createMatchList } from "./matches.js";
import { titleOf } from "./summary.js";
import { createWall, stayAwake, watcherLayout } from "./wall.js";

/** @import { Group } from "../../net/wire" */

const text = words.watcher;

/**
 * @param {string} address
 * @param {AbortSignal} signal
 */
function createWatchedWall(address, signal) {
  const matches = createMatchList(address);
  const openMatches = action("wall", words.wall.matches, matches.open, "small");
  const tools = [h("div", { class: "wall-tools" }, openMatches, fullScreenButton())];
  const wall = createWall({ address, arrange: watcherLayout, tools, signal });
  signal.addEventListener("abort", matches.close);

  /** @param {Group} group */
  function show(group) {
    setTitle(titleOf(group));
    openMatches.hidden = !group.matches?.length && !group.finished?.length;
    matches.show(group);
    wall.show(group);
  }

  return { el: wall.el, show };
}

/** @param {import("../../shell/router.js").View} view */
export default function watch({ root, id: typed, query, signal: viewSignal }) {
  const key = idToAsk(typed);
  const address = `w/${key}`;
  const board = query.get("board");
  const stop = new AbortController();
  const { signal } = stop;
  viewSignal.addEventListener("abort", () => stop.abort());
  /** @type {{ el: HTMLElement, show: (group: Group) => void } | undefined} */
  let screen;

  /** @param {Group} group */
  function onGroup(group) {
    if (!screen) {
      screen = board ? createCloseUp(address, tidyCode(board), { signal }) : createWatchedWall(address, signal);
      fill(root, screen.el);
    }
    screen.show(group);
  }

  function onGone() {
    stop.abort();
    fill(root, deadEnd(text.gone, text.goneHelp));
    announce(text.gone);
  }

  fill(root, h("div", { class: "page loading" }, h("h1", {}, words.opening)));
  watchEvent(key, { onGroup, onGone, signal });
  stayAwake(signal);
}
