// The host's screen, made to be projected: the code, every board, and the standings.

import { spellCode } from "../../lib/code.js";
import { every, h, setText } from "../../lib/dom.js";
import { own } from "../../net/identity.js";
import { group as words } from "../../text/group.js";
import { icon } from "../../ui/icon.js";
import { invitation } from "../../ui/invite.js";
import { summarise } from "../../ui/presets.js";
import { createBoards } from "./boards.js";
import { createControls } from "./controls.js";
import { createStandings, hasResults } from "./standings.js";

/** @import { Group } from "../../net/wire" */

const text = words.wall;

/**
 * What the host needs to know at a glance.
 * @param {Group} group
 */
function headcount({ status, members, matches = [] }) {
  const idle = members.filter(({ playing, seeking }) => !playing && !seeking).length;
  return [
    words.people(members.length),
    matches.length > 0 && (status === "open" ? text.live : text.finishing)(matches.length),
    idle > 0 && status !== "ended" && text.idle(idle),
  ].filter(Boolean);
}

/** @type {(address: string, code: HTMLElement) => HTMLElement[]} */
const directions = (address, code) => [
  h("p", { class: "note" }, text.goTo),
  h("p", { class: "wall-address", translate: "no" }, address),
  h("p", { class: "note" }, text.enterCode),
  code,
];

/**
 * Nobody touches the projecting laptop during a lesson. Browsers allow this only over HTTPS, and may refuse.
 * @param {AbortSignal} signal
 */
function stayAwake(signal) {
  async function hold() {
    const lock = document.hidden ? undefined : await navigator.wakeLock?.request().catch(() => undefined);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function createWall(id, signal) {
  /** @type {Group | undefined} */
  let latest;
  let bigCode = false;
  const controls = createControls(id, (big) => {
    bigCode = big;
    draw();
  });
  const boards = createBoards(id, signal);
  const standings = createStandings();
  const [status, count] = [h("span", { class: "tag", role: "status" }), h("p", { class: "note" })];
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
  const title = h("div", { class: "wall-title" }, h("h1", {}, words.title(spellCode(id))), status, count);
  const bar = h("div", { class: "wall-bar" }, title, controls.main, controls.tools);
  const el = h("div", { class: "page wall" }, bar, invite, boards.el, standings.el);

  function draw() {
    if (!latest) return;
    const { matches = [] } = latest;
    const shown = boards.show(latest);
    const ended = latest.status === "ended";
    const begun = shown > 0 || hasResults(latest);
    bigCode &&= shown > 0;
    // Once the group has ended, the results matter more than boards that have finished.
    el.dataset.layout = ended ? (matches.length ? "closing" : "results") : shown && !bigCode ? "boards" : "invite";
    el.dataset.status = latest.status;
    setText(status, latest.status === "paused" && !begun ? text.notStarted : words.statuses[latest.status]);
    setText(count, (begun ? headcount(latest) : [summarise(latest)]).join(" · "));
    locked.hidden = !latest.locked;
    tryIt.hidden = begun || latest.locked;
    saveCode.hidden = begun || own().get("carried") === true;
    controls.show(latest, { begun, bigCode: shown && !ended ? bigCode : undefined });
    standings.show(latest);
  }

  stayAwake(signal);
  // Finished boards leave as time passes, with no word from the server.
  every(2000, draw, signal);
  return {
    el,
    /** @param {Group} group */
    show(group) {
      latest = group;
      draw();
    },
  };
}
