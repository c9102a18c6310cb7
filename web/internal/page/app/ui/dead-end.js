import { h } from "../lib/dom.js";
import { setTitle } from "../shell/router.js";
import { common } from "../text/common.js";
import { diagram } from "./board/picture.js";

/**
 * A page for a link that leads nowhere, with the way home.
 * @param {string} title
 * @param {string} help
 */
export function deadEnd(title, help) {
  setTitle(title);
  const home = h("a", { class: "button primary", href: "./" }, common.toFront);
  const star = h("div", { "aria-hidden": true }, diagram({ board: "........." }));
  return h("section", { class: "page narrow stack dead-end" }, star, h("h1", {}, title), h("p", {}, help), home);
}
