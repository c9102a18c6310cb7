// Who runs the site, and what it stores.

import { fill, h } from "../lib/dom.js";
import { api } from "../net/api.js";
import { setTitle } from "../shell/router.js";
import { about as text } from "../text/about.js";
import { failure } from "./learn/failure.js";

/**
 * @param {string} title
 * @param {import("../lib/dom.js").Child[]} content
 */
const section = (title, ...content) => h("section", { class: "stack" }, h("h2", {}, title), content);

/** @param {{ text: string, keepMatchesMs: number }} site */
function sections(site) {
  const kept = text.kept(site.keepMatchesMs).flatMap(([what, how]) => [h("dt", {}, what), h("dd", {}, how)]);
  return [
    site.text !== "" && section(text.operator, h("p", { class: "card about-operator" }, site.text)),
    section(text.stored, h("dl", {}, kept), h("p", { class: "note" }, text.backups)),
    section(
      text.leaving,
      h("p", {}, text.ways),
      h("div", { class: "row" }, h("a", { class: "button", href: "me" }, text.myGames)),
    ),
  ];
}

/** @param {import("../shell/router.js").View} view */
export default function about({ root, signal }) {
  const body = h("div", { class: "stack about-body" });

  async function load() {
    fill(body, h("span", { class: "spinner" }));
    try {
      fill(body, sections(await api("about", { signal })));
    } catch (refusal) {
      fill(body, failure(refusal, load));
    }
  }

  setTitle(text.title);
  root.append(h("article", { class: "page narrow stack" }, h("h1", {}, text.title), h("p", {}, text.lead), body));
  load();
}
