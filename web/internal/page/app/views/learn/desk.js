// The layout and the buttons that the learning views share.

import { h } from "../../lib/dom.js";
import { icon } from "../../ui/icon.js";
import { table } from "../../ui/table.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { IconName } from "../../ui/icon.js" */

/**
 * A board under a heading, with a panel. On a wide screen the heading tops the panel.
 * @param {Child[]} heading
 * @param {Child} board
 * @param {Child[]} panel
 */
export function desk(heading, board, ...panel) {
  const el = table(board, ...panel);
  el.classList.add("desk");
  el.prepend(h("div", { class: "desk-heading" }, heading));
  return el;
}

/** @type {(name: IconName, label: string, onclick: () => unknown, kind?: string) => HTMLButtonElement} */
export const action = (name, label, onclick, kind = "") =>
  h("button", { type: "button", class: `button ${kind}`, onclick }, icon(name), label);

/** @type {(name: IconName, label: string, href: string, kind?: string) => HTMLAnchorElement} */
export const way = (name, label, href, kind = "") => h("a", { class: `button ${kind}`, href }, icon(name), label);
