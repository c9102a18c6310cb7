// A group's members: as a table of results, or as names alone.

import { h, region, setText } from "../../lib/dom.js";
import { group as words } from "../../text/group.js";

/** @import { Group, Member } from "../../net/wire" */

const text = words.standings;
const keys = /** @type {const} */ (["wins", "draws", "losses"]);

/** @param {Group} group */
export const hasResults = ({ members }) => members.some((member) => keys.some((key) => member[key] > 0));

/** @type {(member: Member, you?: string) => (Node | string | false)[]} */
const nameOf = ({ player }, you) => [
  h("bdi", {}, player.name),
  ...(player.id === you ? [" ", h("span", { class: "tag" }, text.you)] : []),
];

/** @type {(members: Member[], you?: string) => HTMLElement} */
function table(members, you) {
  const short = keys.map((key) => {
    const [letter, word] = text.columns[key];
    return h(
      "th",
      { scope: "col", title: word },
      h("span", { "aria-hidden": true }, letter),
      h("span", { class: "unseen" }, word),
    );
  });
  const place = h("th", { scope: "col" }, h("span", { class: "unseen" }, text.place));
  // The server sends them best first. Equal results share a place.
  let rank = 0;
  const rows = members.map((member, index) => {
    if (keys.some((key) => member[key] !== members[index - 1]?.[key])) rank = index + 1;
    return h(
      "tr",
      { class: member.player.id === you && "you" },
      h("td", {}, rank),
      h("th", { scope: "row" }, nameOf(member, you)),
      keys.map((key) => h("td", {}, member[key])),
    );
  });
  const head = h("thead", {}, h("tr", {}, place, h("th", { scope: "col" }, text.name), short));
  return h("div", { class: "standings-table" }, h("table", {}, head, h("tbody", {}, rows)));
}

/** @type {(members: Member[], you?: string) => HTMLElement} */
const names = (members, you) =>
  members.length === 0
    ? h("p", { class: "note" }, text.nobody)
    : h(
        "ul",
        {},
        members.map((member) => h("li", {}, nameOf(member, you))),
      );

/** @param {string} [you] the viewer's player id */
export function createStandings(you) {
  const title = h("h2", { id: "standings-title" });
  const note = h("p", { class: "note" }, text.hidden);
  const body = h("div", { class: "standings-body", tabindex: 0, role: "region", "aria-labelledby": title.id });
  const showBody = region(body);

  /** @param {Group} group */
  function show(group) {
    const { members, hideStandings, status } = group;
    const ranked = !hideStandings && hasResults(group);
    setText(title, ranked ? (status === "ended" ? text.final : text.title) : words.people(members.length));
    note.hidden = !hideStandings;
    const seen = members.map((member) => [member.player, ranked && keys.map((key) => member[key])]);
    showBody(seen, () => (ranked ? table : names)(members, you));
  }

  return { el: h("div", { class: "card standings" }, title, note, body), show };
}
