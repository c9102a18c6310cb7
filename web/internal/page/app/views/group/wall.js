// A group's screen, made to be projected: every board, and the standings. The host's adds the code and the controls.
// The embedded wall uses this, so it must import nothing that reads the stored player.

import { every, h, setText } from "../../lib/dom.js";
import { group as words } from "../../text/group.js";
import { summarise } from "../../ui/presets.js";
import { createBoards } from "./boards.js";
import { createStandings } from "./standings.js";
import { hasBegun, headcount, statusOf, titleOf } from "./summary.js";

/** @import { Group } from "../../net/wire" */

/**
 * - `invite`: the code, large, beside the players.
 * - `boards`: the boards, beside the code and the standings.
 * - `play`: the boards beside the standings.
 * - `results`: the standings alone.
 * @typedef {"invite" | "boards" | "play" | "results"} Layout
 */

/**
 * After a round, and at the end, the results matter more than boards that have finished.
 * @param {Group} group
 * @param {number} shown how many boards there are, those that have just finished included
 */
export const showsBoards = ({ rounds, status, matches = [] }, shown) =>
  rounds || status === "ended" ? matches.length > 0 : shown > 0;

/** @type {(group: Group, shown: number) => Layout} */
export const watcherLayout = (group, shown) => (showsBoards(group, shown) ? "play" : "results");

/**
 * Nobody touches the projecting laptop during a lesson. Browsers allow this only over HTTPS, and may refuse.
 * @param {AbortSignal} signal
 */
export function stayAwake(signal) {
  async function hold() {
    const lock = document.hidden ? undefined : await navigator.wakeLock?.request().catch(() => undefined);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}

/** @param {Group} group */
function termsOf(group) {
  const { rounds, title, closesAt } = group;
  const isEvent = Boolean(rounds || title);
  return [rounds && words.rounds(rounds), summarise(group), isEvent && words.closes(closesAt)].filter(Boolean);
}

/**
 * @param {object} options
 * @param {string} options.address the wall's own, to which a board's link adds its id
 * @param {(group: Group, shown: number) => Layout} options.arrange called whenever the wall is drawn
 * @param {HTMLElement[]} [options.tools] these go beside the title
 * @param {HTMLElement} [options.invite]
 * @param {(match: string) => Promise<string | undefined>} [options.lastBoard] finds how a finished match stood
 * @param {AbortSignal} options.signal
 */
export function createWall({ address, arrange, tools = [], invite, lastBoard, signal }) {
  /** @type {Group | undefined} */
  let latest;
  const boards = createBoards({ address, lastBoard, signal });
  const standings = createStandings({ signal });
  const heading = h("h1", { dir: "auto" });
  const status = h("span", { class: "tag", role: "status" });
  const count = h("p", { class: "note" });
  const bar = h("div", { class: "wall-bar" }, h("div", { class: "wall-title" }, heading, status, count), tools);
  const el = h("div", { class: "page wall" }, bar, invite, boards.el, standings.el);

  function draw() {
    if (!latest) return;
    const layout = arrange(latest, boards.show(latest));
    el.dataset.layout = layout;
    el.dataset.status = latest.final ? "ended" : latest.status;
    setText(heading, titleOf(latest));
    setText(status, statusOf(latest));
    setText(count, (hasBegun(latest) ? headcount(latest) : termsOf(latest)).join(" · "));
    standings.show(latest, layout === "results" || layout === "invite");
  }

  // Finished boards leave as time passes, with no word from the server.
  every(2000, draw, signal);
  return {
    el,
    draw,
    /** @param {Group} group */
    show(group) {
      latest = group;
      draw();
    },
  };
}
