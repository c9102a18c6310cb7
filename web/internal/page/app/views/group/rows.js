// A list in a dialog that changes while it is open. A row keeps its element, and so its focus.

import { h } from "../../lib/dom.js";
import { holdControls } from "../../lib/guard.js";

/** @import { Child } from "../../lib/dom.js" */

/**
 * @template Item
 * @typedef {{ cells: Child[], show: (item: Item) => void }} Row
 */

/**
 * The list is hidden while it is empty.
 * @template Item
 * @param {(id: string, gone: AbortSignal) => Row<Item>} createRow `gone` aborts when the row leaves the list
 * @param {{ heading?: string, note?: string, newestFirst?: boolean }} [options] new rows go last unless `newestFirst`
 */
export function createRows(createRow, { heading, note, newestFirst = false } = {}) {
  const list = h("ul");
  const preface = [heading && h("h3", {}, heading), note && h("p", { class: "note" }, note)];
  const el = h("div", { class: "rows" }, preface, list);
  /** @type {Map<string, Row<Item> & { el: HTMLElement, gone: AbortController }>} */
  const rows = new Map();

  /** @param {string} id */
  function add(id) {
    const gone = new AbortController();
    const parts = createRow(id, gone.signal);
    const row = { ...parts, el: h("li", {}, parts.cells), gone };
    if (newestFirst) list.prepend(row.el);
    else list.append(row.el);
    rows.set(id, row);
    return row;
  }

  /** @type {(items: Item[], idOf: (item: Item) => string) => void} */
  function show(items, idOf) {
    const before = [...rows.keys()].join();
    const wanted = new Set(items.map(idOf));
    for (const [id, row] of rows) {
      if (wanted.has(id)) continue;
      row.gone.abort();
      if (row.el.contains(document.activeElement)) el.closest("dialog")?.focus();
      row.el.remove();
      rows.delete(id);
    }
    for (const item of newestFirst ? [...items].reverse() : items) {
      const row = rows.get(idOf(item)) ?? add(idOf(item));
      row.show(item);
    }
    // Another match's or player's button may now be under the finger.
    if (el.isConnected && before !== [...rows.keys()].join()) holdControls(el);
    el.hidden = items.length === 0;
  }

  return { el, show };
}
