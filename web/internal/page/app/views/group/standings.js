// A group's members: as a table of results, or as names alone.

import { h, region, setText } from "../../lib/dom.js";
import { group as words } from "../../text/group.js";
import { emsOf } from "./measure.js";
import { absentees, hasResults } from "./summary.js";

/** @import { Group, Member } from "../../net/wire" */
/** @typedef {keyof typeof text.columns} Column */
/** @typedef {{ member: Member, tag: string | false, isYou: boolean }} Line */
/** @typedef {{ width: number, height: number }} Box */

const text = words.standings;
/** From this width, the wall is as high as the screen. */
const projected = matchMedia("(min-width: 50rem)");
/** The sizes of text between which the standings fit themselves to a wall. Whatever is left over scrolls. */
const [leastPx, mostPx] = [13, 40];
/** So few lines are not cut into parts. */
const fewLines = 10;
/** These follow standings.css. */
const ems = { row: 1.6, place: 2.4, figure: 2.4, gap: 1.2, padding: 0.6, tag: 4.2, longestName: 14 };

/** @type {(group: Group) => Column[]} */
const columnsOf = ({ rounds }) => (rounds ? ["points", "buchholz"] : ["wins", "draws", "losses"]);

/** @param {Line} line */
const nameOf = ({ member, tag }) => [
  h("bdi", {}, member.player.name),
  ...(tag ? [" ", h("span", { class: "tag" }, tag)] : []),
];

/** @param {Line} line */
const widthOf = ({ member, tag }) => emsOf(member.player.name) + (tag ? ems.tag : 0);

/** @type {(lines: Line[], columns: Column[]) => HTMLElement} */
function table(lines, columns) {
  const figures = columns.map((column) => {
    const [short, full] = text.columns[column];
    const labels = [h("span", { "aria-hidden": true }, short), h("span", { class: "unseen" }, full)];
    return h("th", { scope: "col", title: full }, labels);
  });
  const place = h("th", { scope: "col" }, h("span", { class: "unseen" }, text.place));
  const rows = lines.map((line) =>
    h(
      "tr",
      { class: line.isYou && "you" },
      h("td", {}, line.member.place),
      h("th", { scope: "row" }, nameOf(line)),
      columns.map((column) => h("td", {}, line.member[column])),
    ),
  );
  const head = h("thead", {}, h("tr", {}, place, h("th", { scope: "col" }, text.name), figures));
  return h("table", {}, head, h("tbody", {}, rows));
}

/** @type {(lines: Line[], columns: Column[], rows: number) => HTMLElement} */
function tables(lines, columns, rows) {
  const parts = [];
  for (let from = 0; from < lines.length; from += rows) parts.push(table(lines.slice(from, from + rows), columns));
  return h("div", { class: "standings-tables" }, parts);
}

/** @param {Line[]} lines */
function names(lines) {
  if (lines.length === 0) return h("p", { class: "note" }, text.nobody);
  const items = lines.map((line) => h("li", { class: line.isYou && "you" }, nameOf(line)));
  return h("ul", {}, items);
}

/**
 * The largest text at which the table fits a box when cut into parts that stand side by side, and each part's rows and
 * width in ems.
 * @type {(lines: Line[], columns: Column[], box: Box) => { px: number, rows: number, width: number }}
 */
function fitTables(lines, columns, box) {
  const name = Math.min(ems.longestName, Math.max(...lines.map(widthOf)));
  const width = ems.place + name + ems.padding + columns.length * ems.figure + ems.gap;
  for (let px = mostPx; ; px--) {
    // One row is the heading's.
    const rows = Math.max(1, Math.floor(box.height / (px * ems.row + 1)) - 1);
    const parts = Math.ceil(lines.length / rows);
    const fits = parts * width * px <= box.width && (parts === 1 || lines.length > fewLines);
    if (fits) return { px, rows: Math.ceil(lines.length / parts), width };
    if (px > leastPx) continue;
    // A narrow box scrolls down, and a wide one sideways, so that the leaders are always in sight.
    return { px, rows: 2 * width * px > box.width ? lines.length : rows, width };
  }
}

/**
 * About the largest text at which all the names fit a box.
 * @type {(lines: Line[], box: Box) => number}
 */
function fitNames(lines, box) {
  // Each name has padding and a gap around it, and a line of them ends ragged.
  const area = lines.reduce((sum, line) => sum + (widthOf(line) + 1.8) * 2.2 * 1.3, 0);
  return Math.max(leastPx, Math.min(26, Math.floor(Math.sqrt((box.width * box.height) / area))));
}

/** @param {{ you?: string, signal: AbortSignal }} options `you` is the viewer's player id */
export function createStandings({ you, signal }) {
  const title = h("h2", { id: "standings-title" });
  const note = h("p", { class: "note" }, text.hidden);
  const body = h("div", { class: "standings-body", tabindex: 0, role: "region", "aria-labelledby": title.id });
  const showBody = region(body);
  /** @type {{ group: Group, fitted: boolean } | undefined} */
  let latest;

  /** @param {Group} group */
  function linesOf(group) {
    const away = new Set(absentees(group));
    const isRunning = Boolean(group.matches?.length);
    return group.members.map((member) => {
      const isYou = member.player.id === you;
      const hasBye = isRunning && member.bye === true && !group.hideStandings;
      const tag = (isYou && text.you) || (away.has(member) && text.away) || (hasBye && text.bye);
      return { member, tag, isYou };
    });
  }

  function draw() {
    if (!latest) return;
    const { group } = latest;
    const ranked = !group.hideStandings && hasResults(group);
    setText(title, ranked ? (group.final ? text.final : text.title) : words.people(group.members.length));
    note.hidden = !group.hideStandings;
    const lines = linesOf(group);
    const columns = columnsOf(group);
    // The outer size stays the same when a scroll bar comes or goes.
    const box = latest.fitted && projected.matches && { width: body.offsetWidth, height: body.offsetHeight };
    const fit =
      box && ranked
        ? fitTables(lines, columns, box)
        : { px: box && fitNames(lines, box), rows: lines.length, width: 0 };
    body.style.fontSize = fit.px && lines.length > 0 ? `${fit.px}px` : "";
    body.style.setProperty("--part-width", `${fit.width - ems.gap}em`);
    body.classList.toggle("fitted", Boolean(box));
    const seen = lines.map(({ member, tag }) => [
      member.player,
      tag,
      ranked && [member.place, columns.map((key) => member[key])],
    ]);
    showBody([seen, fit.rows], () => (ranked ? tables(lines, columns, fit.rows) : names(lines)));
  }

  // Drawing inside the observer's own call could change the size that it reports.
  const observer = new ResizeObserver(() => latest?.fitted && requestAnimationFrame(draw));
  observer.observe(body);
  signal.addEventListener("abort", () => observer.disconnect());

  /**
   * @param {Group} group
   * @param {boolean} [fitted] whether to fill the room that a wall gives
   */
  function show(group, fitted = false) {
    latest = { group, fitted };
    draw();
  }

  return { el: h("div", { class: "card standings" }, title, note, body), show };
}
