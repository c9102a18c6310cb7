// The main button, and the search that it starts.

import { every, h, region } from "../../lib/dom.js";
import { server, session } from "../../net/connection.js";
import { createMatch } from "../../net/create.js";
import { cancelSeek, currentSeek, isHeldUp, seek, seeks } from "../../net/seek.js";
import { home as text } from "../../text/home.js";
import { icon } from "../../ui/icon.js";
import { summarise } from "../../ui/presets.js";
import { announce } from "../../ui/toast.js";

/** @import { Terms } from "../../ui/options.js" */

const usualClock = { initialMs: 180_000, incrementMs: 2000 };
const aloneAfterMs = 4000;

/**
 * @param {() => Terms} terms
 * @param {AbortSignal} signal
 */
export function strangerPanel(terms, signal) {
  const main = h("div", { class: "stack" });
  const extra = h("div", { class: "stack home-alone" });
  const el = h("div", { class: "home-stranger" }, main, extra);
  const refocus = () => main.querySelector("button")?.focus();
  const [showMain, showExtra] = [region(main, refocus), region(extra, refocus)];

  async function start() {
    const { rules, clock = usualClock } = terms();
    await seek({ rules, clock });
    if (currentSeek()) announce(text.seeking);
  }

  /** @param {string} summary */
  const idle = (summary) => [
    h("button", { class: "button primary large", onclick: start }, icon("play"), text.stranger),
    h("p", { class: "note" }, text.strangerTerms(summary)),
  ];

  /** @param {string | undefined} name */
  const searching = (name) => [
    h(
      "div",
      { class: "home-search" },
      h("span", { class: "spinner" }),
      h("strong", {}, text.seeking),
      h("button", { class: "button", "aria-label": text.stop, onclick: cancelSeek }, icon("close")),
    ),
    h("p", { class: "note" }, name && text.seenAs(name)),
  ];

  function warmUp() {
    announce(text.alone);
    const onclick = () => createMatch({ rules: terms().rules, ai: "easy" });
    return [h("p", {}, text.alone), h("button", { class: "button primary", onclick }, icon("ai"), text.warmUp)];
  }

  function update() {
    const wish = currentSeek()?.group ? undefined : currentSeek();
    const { rules, clock = usualClock } = terms();
    const summary = summarise({ rules, clock });
    if (wish?.rules && summarise({ rules: wish.rules, clock: wish.clock }) !== summary) return start();
    const name = session.welcome?.publicName;
    showMain(wish ? [name] : summary, () => (wish ? searching(name) : idle(summary)));
    const inQueue = wish && session.status === "online" && !isHeldUp();
    const alone = inQueue && performance.now() - wish.since > aloneAfterMs;
    showExtra(alone, () => alone && warmUp());
  }

  seeks.on("change", update, signal);
  server.on("status", update, signal);
  every(500, update, signal);
  update();
  return { el, update };
}
