// The rules with diagrams, and a short history.

import { h } from "../lib/dom.js";
import { setTitle } from "../shell/router.js";
import { game } from "../text/game.js";
import { rules as text } from "../text/rules.js";
import { diagram } from "../ui/board/picture.js";
import { presetOf, presets, spellOut } from "../ui/presets.js";

/** @import { Position } from "../ui/board/picture.js" */

/** @type {Record<keyof typeof text.steps, Position>} */
const figures = {
  board: { board: ".wwwwbbbb" },
  slide: {
    board: "bwwbw.wbb",
    arrows: ["4-5", "6-5"].map((move) => ({ move, tone: "good" })),
  },
  centre: {
    board: ".wwwwbbbb",
    arrows: ["1-0", "4-0"].map((move) => ({ move, tone: "good" })),
    marks: [2, 3].map((point) => ({ point, tone: "bad" })),
  },
  block: { board: "ww.wwbbbb", marks: [5, 6, 7, 8].map((point) => ({ point, tone: "bad" })) },
};

/** @param {import("../shell/router.js").View} view */
export default function rules({ root }) {
  setTitle(text.title);
  const steps = /** @type {(keyof typeof figures)[]} */ (Object.keys(figures)).map((name) => {
    const { title, body } = text.steps[name];
    return h(
      "section",
      { class: "card stack" },
      diagram(figures[name], { numbered: true }),
      h("h2", {}, title),
      h("p", {}, body),
    );
  });
  const variants = Object.values(presets).map((rules) => [
    h("dt", {}, game.presets[presetOf(rules)]),
    h("dd", {}, spellOut(rules).join(" ")),
  ]);
  const { lead, note, title } = text.variants;
  root.append(
    h(
      "article",
      { class: "page stack rules" },
      h("div", { class: "stack" }, h("h1", {}, text.title), h("p", { class: "rules-lead" }, text.lead)),
      h("div", { class: "rules-steps" }, steps),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button primary", href: "learn" }, text.tutorial),
        h("a", { class: "button", href: "./" }, text.play),
      ),
      h(
        "div",
        { class: "rules-more" },
        h(
          "section",
          { class: "stack" },
          h("h2", {}, title),
          h("p", {}, lead),
          h("dl", {}, variants.flat()),
          h("p", {}, note),
        ),
        h(
          "section",
          { class: "stack" },
          h("h2", {}, text.history.title),
          text.history.paragraphs.map((words) => h("p", {}, words)),
        ),
      ),
    ),
  );
}
