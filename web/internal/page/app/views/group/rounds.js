// The host's button that starts a Swiss event's next round.

import { h, setText } from "../../lib/dom.js";
import { setDisabled } from "../../lib/guard.js";
import { group as words } from "../../text/group.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icon.js";
import { steer } from "./steer.js";
import { absentees } from "./summary.js";

/** @import { Group } from "../../net/wire" */

const text = words.nextRound;
const mostNamed = 12;

export function createRoundButton() {
  const label = h("span");
  const el = h("button", { type: "button", class: "button primary", onclick }, icon("play"), label);
  /** @type {Group | undefined} */
  let latest;
  /** @type {{ dialog: HTMLDialogElement, round: number, names: HTMLElement } | undefined} */
  let question;
  const start = () => steer({ nextRound: true });

  /** @param {Group} group */
  function nameAbsentees(group) {
    const names = absentees(group).map(({ player }) => player.name);
    return text.away(names.slice(0, mostNamed), Math.max(0, names.length - mostNamed));
  }

  /** A round cannot be paired again, so the host first hears who would miss it. */
  function onclick() {
    if (!latest || latest.matches?.length) return;
    const away = absentees(latest).length;
    const tooFew = latest.members.length - away < 2;
    if (away === 0 || tooFew) return void start();
    const { round } = latest;
    const names = h("p", {}, nameAbsentees(latest));
    const content = [names, h("p", {}, text.awayHelp)];
    const dialog = openDialog({
      title: text.ask(round + 1),
      content,
      confirm: text.confirm,
      cancel: text.wait,
      onConfirm: start,
    });
    question = { dialog, round, names };
  }

  /** @param {Group} group */
  function show(group) {
    latest = group;
    const { round, rounds, status, matches = [] } = group;
    setText(label, round === rounds ? text.last : text.start(round + 1));
    setDisabled(el, matches.length > 0);
    if (!question?.dialog.open) return;
    if (round !== question.round || status === "ended") question.dialog.close();
    else setText(question.names, nameAbsentees(group));
  }

  return { el, show };
}
