// /embed/w/{key}: the wall of an event that its host has shared, or with ?board= one of its matches.

import { idToAsk, tidyCode } from "../lib/code.js";
import { h } from "../lib/dom.js";
import { watchEvent } from "../net/event.js";
import { group as words } from "../text/group.js";
import { watch } from "../text/watch.js";
import { createWall, watcherLayout } from "../views/group/wall.js";
import { watchMatch } from "./board.js";
import { addressedId, display, giveUp } from "./frame.js";

/** @import { Group } from "../net/wire" */

const key = idToAsk(addressedId());
const address = `embed/w/${key}`;
const board = tidyCode(new URLSearchParams(location.search).get("board") ?? "").slice(0, 32);
const stop = new AbortController();
const { signal } = stop;

function onGone() {
  stop.abort();
  giveUp(watch.embed.missingEvent);
}

function showWall() {
  const wall = createWall({ address, arrange: watcherLayout, signal });
  /** @param {Group} group */
  function onGroup(group) {
    display(wall.el);
    wall.show(group);
  }
  watchEvent(key, { onGroup, onGone, signal });
}

function showBoard() {
  const back = h("a", { class: "button quiet small", href: address }, words.wall.back);
  watchMatch(board, { onState() {}, onMissing: () => location.replace(back.href), extra: back, signal });
  watchEvent(key, { onGroup() {}, onGone, signal });
}

if (board) showBoard();
else showWall();
