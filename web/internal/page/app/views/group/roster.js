// The host's list of members, with the way to remove one and to undo that.

import { h, setText } from "../../lib/dom.js";
import { group as words } from "../../text/group.js";
import { openDialog } from "../../ui/dialog.js";
import { createRows } from "./rows.js";
import { steer } from "./steer.js";

/** @import { Group, Member } from "../../net/wire" */
/** @import { Row } from "./rows.js" */

const text = words.roster;

/** @param {Member} member */
const idOf = ({ player }) => player.id;

/** @type {(member: Member, group?: Group) => string} */
function activityOf({ playing, seeking, present }, group) {
  if (playing) return text.playing;
  if (group?.rounds) return present ? text.present : text.away;
  return seeking ? text.seeking : text.idle;
}

export function createRoster() {
  const nobody = h("p", { class: "note" }, words.standings.nobody);
  const problem = h("p", { role: "alert" });
  /** @param {string} words */
  const complain = (words) => setText(problem, words);
  /** @type {Group | undefined} */
  let latest;
  /** @type {HTMLDialogElement | undefined} */
  let dialog;

  /** @type {(id: string, gone: AbortSignal) => Row<Member>} */
  function memberRow(id, gone) {
    const [name, doing] = [h("bdi"), h("span", { class: "note" })];
    const onclick = () =>
      openDialog({
        title: text.ask(name.textContent),
        content: [h("p", {}, text.help)],
        confirm: text.remove,
        onConfirm: () => steer({ remove: id }, complain),
        signal: gone,
      });
    const button = h("button", { type: "button", class: "button small", onclick }, text.remove);
    /** @param {Member} member */
    function show(member) {
      setText(name, member.player.name);
      setText(doing, activityOf(member, latest));
      button.setAttribute("aria-label", text.removeName(member.player.name));
    }
    return { cells: [name, doing, button], show };
  }

  /** @type {(id: string) => Row<Member>} */
  function removedRow(id) {
    const record = h("span");
    const onclick = () => steer({ readmit: id }, complain);
    const button = h("button", { type: "button", class: "button small", onclick }, text.readmit);
    return {
      cells: [record, button],
      show: ({ wins, draws, losses }) => setText(record, text.record(wins, draws, losses)),
    };
  }

  /** @param {ReturnType<typeof createLists>} lists */
  function draw({ members, removed }) {
    const byName = [...(latest?.members ?? [])].sort((a, b) => a.player.name.localeCompare(b.player.name));
    members.show(byName, idOf);
    removed.show(latest?.removed ?? [], idOf);
    nobody.hidden = byName.length > 0;
  }

  /** Newcomers go last, so that no button moves under the host's finger. Each opening sorts the names afresh. */
  function createLists() {
    const members = createRows(memberRow);
    members.el.classList.add("roster");
    return {
      members,
      removed: createRows(removedRow, { heading: text.removed, note: text.removedHelp, newestFirst: true }),
    };
  }
  let lists = createLists();

  return {
    open() {
      lists = createLists();
      complain("");
      draw(lists);
      const content = [problem, nobody, lists.members.el, lists.removed.el];
      dialog = openDialog({ title: words.wall.members, content });
    },
    /** @param {Group} group */
    show(group) {
      latest = group;
      if (dialog?.open) draw(lists);
    },
  };
}
