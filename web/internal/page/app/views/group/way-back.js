// A bar on every other view, so that nobody who wanders off loses their class.

import { h } from "../../lib/dom.js";
import { session } from "../../net/connection.js";
import { currentSeek } from "../../net/seek.js";
import { addNotice } from "../../shell/notices.js";
import { here } from "../../shell/router.js";
import { group as words } from "../../text/group.js";
import { icon } from "../../ui/icon.js";
import { titleOf } from "./summary.js";

/** @import { GroupState } from "../../net/wire" */

const text = words.wayBack;
const show = addNotice();

/**
 * A match of the group has its own way back, and so has one left running.
 * @param {string} id
 */
function needless(id) {
  const { you, match } = session.followed ?? {};
  const inMatch = you && match?.group === id && (match.status === "playing" || here() === `m/${match.id}`);
  return inMatch || here().startsWith("g/");
}

/**
 * @param {GroupState | undefined} state
 * @param {() => void} onDismiss
 */
export function showWayBack(state, onDismiss) {
  if (!state || needless(state.group.id)) return show(undefined, () => undefined);
  const { id, status, rounds = 0, round } = state.group;
  const awaitsRound = !state.host && status !== "ended" && round < rounds;
  const waiting = awaitsRound || currentSeek()?.group === id;
  const wait = awaitsRound ? text.awaitsRound(round + 1) : text.inLine;
  const news = status === "ended" ? text.ended : waiting ? wait : titleOf(state.group);
  const dismiss = { class: "button quiet small", "aria-label": text.dismiss, onclick: onDismiss };
  show([id, news], () =>
    h(
      "div",
      { class: "bar" },
      news,
      h("a", { class: "button small", href: `g/${id}` }, state.host ? words.wall.back : text.back),
      !waiting && h("button", dismiss, icon("close")),
    ),
  );
}
