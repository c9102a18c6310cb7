// The host's list of members, with the way to remove one.

import { h, setText } from "../../lib/dom.js";
import { group as words } from "../../text/group.js";
import { openDialog } from "../../ui/dialog.js";

/** @import { Group, Member } from "../../net/wire" */

const text = words.roster;

/** @param {(id: string) => void} remove */
export function createRoster(remove) {
  const list = h("ul", { class: "roster" });
  const nobody = h("p", { class: "note" }, words.standings.nobody);
  /** @type {Map<string, ReturnType<typeof createRow>>} */
  const rows = new Map();
  /** @type {Member[]} */
  let members = [];

  /** @param {string} id */
  function createRow(id) {
    const [name, doing] = [h("bdi"), h("span", { class: "note" })];
    const gone = new AbortController();
    const onclick = () => {
      const title = text.ask(name.textContent);
      openDialog({
        title,
        content: [h("p", {}, text.help)],
        confirm: text.remove,
        onConfirm: () => remove(id),
        signal: gone.signal,
      });
    };
    const button = h("button", { type: "button", class: "button small", onclick }, text.remove);
    /** @param {Member} member */
    const show = ({ player, playing, seeking }) => {
      setText(name, player.name);
      setText(doing, playing ? text.playing : seeking ? text.seeking : text.idle);
      button.setAttribute("aria-label", text.removeName(player.name));
    };
    return { el: list.appendChild(h("li", {}, name, doing, button)), show, gone };
  }

  /** Newcomers go last, so that no button moves under the host's finger. */
  function draw() {
    const present = new Set(members.map(({ player }) => player.id));
    for (const [id, { el, gone }] of rows) {
      if (present.has(id)) continue;
      if (el.contains(document.activeElement)) list.closest("dialog")?.focus();
      gone.abort();
      el.remove();
      rows.delete(id);
    }
    for (const member of [...members].sort((a, b) => a.player.name.localeCompare(b.player.name))) {
      const row = rows.get(member.player.id) ?? createRow(member.player.id);
      rows.set(member.player.id, row);
      row.show(member);
    }
    nobody.hidden = members.length > 0;
  }

  return {
    open() {
      rows.clear();
      list.replaceChildren();
      draw();
      openDialog({ title: words.wall.members, content: [nobody, list] });
    },
    /** @param {Group} group */
    show(group) {
      members = group.members;
      if (list.isConnected) draw();
    },
  };
}
