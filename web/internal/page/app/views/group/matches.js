// The list of a group's matches: those under way, and the finished ones with their reviews.

import { h, setText } from "../../lib/dom.js";
import { game } from "../../text/game.js";
import { group as words } from "../../text/group.js";
import { openDialog } from "../../ui/dialog.js";
import { createRows } from "./rows.js";
import { reasonOf, verdictOf } from "./summary.js";

/** @import { FinishedMatch, Group, GroupMatch } from "../../net/wire" */

const text = words.matches;

/**
 * @param {string} versus the players
 * @param {() => void} onConfirm
 * @param {AbortSignal} signal aborts once the match is over
 */
export function confirmStop(versus, onConfirm, signal) {
  const content = [h("p", {}, h("strong", {}, versus)), h("p", {}, text.stopHelp)];
  openDialog({ title: text.stopTitle, content, confirm: text.stopConfirm, onConfirm, signal });
}

/** @param {string} id */
function finishedRow(id) {
  const versus = h("strong");
  const story = h("p", { class: "note" });
  const review = h("a", { class: "button small", href: `review/${id}` }, text.review);
  /** @param {FinishedMatch} match */
  function show(match) {
    const round = match.round ? `${text.round(match.round)} · ` : "";
    setText(versus, game.versus(match.white, match.black));
    setText(story, `${round}${verdictOf(match)}. ${reasonOf(match)}`);
    review.setAttribute("aria-label", `${text.review} ${versus.textContent}`);
  }
  return { cells: [h("div", {}, versus, story), review], show };
}

/**
 * @param {string} wall the address of the wall that shows the boards
 * @param {(match: string, complain: (words: string) => void) => void} [onStop] only the host has it
 */
export function createMatchList(wall, onStop) {
  const problem = h("p", { role: "alert" });

  /** @type {(id: string, gone: AbortSignal) => import("./rows.js").Row<GroupMatch>} */
  function runningRow(id, gone) {
    const versus = h("strong");
    const watch = h("a", { class: "button small", href: `${wall}?board=${id}` }, text.watch);
    const stopNow = () => onStop?.(id, (words) => setText(problem, words));
    const onclick = () => confirmStop(versus.textContent, stopNow, gone);
    const stop = h("button", { type: "button", class: "button small", onclick }, text.stop);
    /** @param {GroupMatch} match */
    function show({ white, black }) {
      setText(versus, game.versus(white, black));
      watch.setAttribute("aria-label", `${text.watch} ${versus.textContent}`);
      stop.setAttribute("aria-label", `${text.stop} ${versus.textContent}`);
    }
    return { cells: [h("div", {}, versus), watch, onStop && stop], show };
  }

  const running = createRows(runningRow, { heading: text.running });
  const finished = createRows(finishedRow, { heading: text.finished, newestFirst: true });
  /** @type {Group | undefined} */
  let latest;
  /** @type {HTMLDialogElement | undefined} */
  let dialog;

  function draw() {
    running.show(latest?.matches ?? [], ({ id }) => id);
    finished.show(latest?.finished ?? [], ({ id }) => id);
  }

  return {
    open() {
      setText(problem, "");
      draw();
      dialog = openDialog({ title: words.wall.matches, content: [problem, running.el, finished.el] });
    },
    close: () => dialog?.close(),
    /** @param {Group} group */
    show(group) {
      latest = group;
      if (dialog?.open) draw();
    },
  };
}
