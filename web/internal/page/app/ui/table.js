import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * A board as large as the screen allows, with a panel beside it, or below it on a phone.
 * @param {Child} board
 * @param {Child[]} panel
 */
export const table = (board, ...panel) =>
  h(
    "div",
    { class: "page table" },
    h("div", { class: "table-board" }, board),
    h("div", { class: "table-panel stack" }, panel),
  );
