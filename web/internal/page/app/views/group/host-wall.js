// The wall as its host has it, with the code and the controls.

import { h } from "../../lib/dom.js";
import { api } from "../../net/api.js";
import { own } from "../../net/identity.js";
import { group as words } from "../../text/group.js";
import { icon } from "../../ui/icon.js";
import { invitation } from "../../ui/invite.js";
import { createControls } from "./controls.js";
import { hasBegun } from "./summary.js";
import { createWall, showsBoards, stayAwake } from "./wall.js";

/** @import { Group } from "../../net/wire" */
/** @import { Layout } from "./wall.js" */

const text = words.wall;

/** @type {(address: string, code: HTMLElement) => HTMLElement[]} */
const directions = (address, code) => [
  h("p", { class: "note" }, text.goTo),
  h("p", { class: "wall-address", translate: "no" }, address),
  h("p", { class: "note" }, text.enterCode),
  code,
];

/** @type {(group: Group, shown: number) => Layout} */
function usualLayout(group, shown) {
  const takesNewcomers = group.status !== "ended" && !(group.rounds && group.round === group.rounds);
  if (showsBoards(group, shown)) return takesNewcomers ? "boards" : "play";
  return takesNewcomers && group.round === 0 ? "invite" : "results";
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function createHostWall(id, signal) {
  let bigCode = false;
  let round = 0;
  const controls = createControls(id, (big) => {
    bigCode = big;
    wall.draw();
  });
  const locked = h("p", { class: "callout" }, text.locked);
  const tryIt = h("a", { class: "button quiet small wall-try", href: `g/${id}?pupil`, target: "_blank" }, text.tryIt);
  // Only a link: the wall is projected, and the code is the host's key.
  const saveCode = h("a", { class: "button quiet small wall-try", href: "carry" }, icon("lock"), text.saveCode);
  const invite = h(
    "div",
    { class: "card stack wall-invite" },
    h("h2", {}, text.join),
    invitation("g", id, directions),
    locked,
    h("div", { class: "row even" }, tryIt, saveCode),
  );

  /** @type {(group: Group, shown: number) => Layout} */
  function arrange(group, shown) {
    const usual = usualLayout(group, shown);
    const mayEnlarge = usual === "boards" || (usual === "results" && !group.final);
    if (!mayEnlarge || group.round !== round) bigCode = false;
    round = group.round;
    const begun = hasBegun(group);
    locked.hidden = !group.locked;
    tryIt.hidden = begun || group.locked;
    saveCode.hidden = begun || own().get("carried") === true;
    controls.show(group, mayEnlarge ? bigCode : undefined);
    return bigCode ? "invite" : usual;
  }

  /** @param {string} match */
  const lastBoard = (match) =>
    api(`matches/${match}`, { signal }).then(
      ({ board }) => board,
      () => undefined,
    );
  const tools = [controls.main, controls.tools];
  const wall = createWall({ address: `g/${id}`, arrange, tools, invite, lastBoard, signal });
  stayAwake(signal);
  return wall;
}
