// The front page: every way into a match.

import { h, setText } from "../../lib/dom.js";
import { tab } from "../../lib/storage.js";
import { createMatch, inviteFriend } from "../../net/create.js";
import { warm } from "../../shell/router.js";
import { common } from "../../text/common.js";
import { game } from "../../text/game.js";
import { home as text } from "../../text/home.js";
import { options as optionsText } from "../../text/options.js";
import { diagram } from "../../ui/board/picture.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icon.js";
import { createOptions } from "../../ui/options.js";
import { isSuddenDeath, presetOf, presets } from "../../ui/presets.js";
import { codeForm } from "./code.js";
import { liveMatches } from "./live.js";
import { strangerPanel } from "./stranger.js";
import { unfinishedMatches } from "./unfinished.js";

/** @import { Level } from "../../net/wire" */
/** @import { Terms } from "../../ui/options.js" */

/**
 * Kept for the tab only, so that a choice made once does not keep a player out of the main queue for good.
 * @returns {Terms}
 */
const terms = () => tab.get("terms") ?? { rules: presets.standard, side: "random" };

/**
 * What differs from the usual, in words.
 * @param {Terms} terms
 */
const changes = ({ rules, side, clock }) =>
  isSuddenDeath({ rules, clock })
    ? [game.suddenDeath]
    : [
        presetOf(rules) !== "standard" && game.presets[presetOf(rules)],
        rules.points !== presets.standard.points && game.points(rules.points),
        (side === "white" || side === "black") && game.sides[side],
        clock && game.clock(clock),
      ].filter((change) => typeof change === "string");

/** @param {() => void} onChange */
function optionsButton(onChange) {
  const label = h("span");
  const update = () => setText(label, text.options(changes(terms())));
  const onclick = () => {
    const options = createOptions(terms(), (chosen) => {
      tab.set("terms", chosen);
      update();
      onChange();
    });
    const content = [options.el, h("p", { class: "note" }, optionsText.strangers)];
    openDialog({ title: optionsText.title, content, confirm: optionsText.done, cancel: false });
  };
  update();
  return h("button", { class: "button quiet small home-options", onclick }, icon("options"), label);
}

function aiLevels() {
  const levels = /** @type {Level[]} */ (Object.keys(game.levels)).map((ai, index) => {
    const strength = h(
      "span",
      { class: "home-strength" },
      [0, 1, 2, 3].map((i) => h("i", { class: i <= index && "on" })),
    );
    return h("button", { class: "button", onclick: () => createMatch({ ...terms(), ai }) }, strength, game.levels[ai]);
  });
  const title = h("h2", { id: "ai-title" }, icon("ai"), text.ai);
  return h("div", { class: "home-ai", role: "group", "aria-labelledby": "ai-title" }, title, levels);
}

/** @param {import("../../shell/router.js").View} view */
export default function home({ root, signal }) {
  const stranger = strangerPanel(terms, signal);
  const ways = h(
    "div",
    { class: "home-ways card stack" },
    stranger.el,
    h(
      "div",
      { class: "home-pair" },
      h("button", { class: "button", onclick: () => inviteFriend(terms()) }, icon("link"), text.friend),
      h(
        "button",
        { class: "button", onclick: () => createMatch({ ...terms(), side: "both" }) },
        icon("two"),
        text.device,
      ),
    ),
    aiLevels(),
    codeForm(),
    optionsButton(stranger.update),
  );
  const hero = h(
    "div",
    { class: "home-hero" },
    h("div", { class: "home-title" }, h("h1", {}, common.name), h("p", {}, text.tagline)),
    h("a", { class: "home-star", href: "learn", tabindex: -1, "aria-hidden": true }, diagram({ board: ".wwwwbbbb" })),
    ways,
    h("a", { class: "button quiet home-learn", href: "learn" }, icon("bulb"), text.learn),
  );
  root.append(h("div", { class: "page home" }, unfinishedMatches(signal), hero, liveMatches(signal)));
  // A match is the likely next step, once someone is really here.
  for (const sign of ["pointerover", "focusin"]) ways.addEventListener(sign, () => warm("m/-"), { once: true });
}
