// The main button, and the search that it starts.

import { every, h, region, setText } from "../../lib/dom.js";
import { server, session } from "../../net/connection.js";
import { createMatch } from "../../net/create.js";
import { cancelSeek, currentSeek, isHeldUp, restLeftMs, seek, seeks } from "../../net/seek.js";
import { chosenTerms, strangerWish } from "../../net/terms.js";
import { home as text } from "../../text/home.js";
import { icon } from "../../ui/icon.js";
import { rulesWithoutClock, summarise } from "../../ui/presets.js";
import { announce } from "../../ui/toast.js";

const aloneAfterMs = 4000;

async function start() {
  await seek(strangerWish());
  if (currentSeek()) announce(text.seeking);
}

const publicSeek = () => (currentSeek()?.group ? undefined : currentSeek());

/** Starts a search that is under way again, if the options are no longer those that it began with. */
export function renewSearch() {
  const wish = publicSeek();
  if (wish && JSON.stringify({ ...wish, ...strangerWish() }) !== JSON.stringify(wish)) start();
}

/**
 * The terms of a search, if they are not those under Options. New opponent keeps the last match's.
 * @param {import("../../net/seek.js").Wish} wish
 */
function otherTerms({ rules, clock }) {
  const terms = rules && summarise({ rules, clock });
  return terms === summarise(strangerWish()) ? undefined : terms;
}

/** @param {(string | undefined)[]} notes */
const searching = (notes) =>
  h(
    "div",
    { class: "home-search" },
    h("span", { class: "spinner" }),
    h(
      "p",
      {},
      h("strong", {}, text.seeking),
      notes.map((note) => note && h("span", { class: "note" }, " ", note)),
    ),
    h("button", { class: "button", "aria-label": text.stop, onclick: cancelSeek }, icon("close")),
  );

function warmUp() {
  announce(text.alone);
  const onclick = () => createMatch({ rules: rulesWithoutClock(chosenTerms()), ai: "easy" });
  return [h("p", { class: "note" }, text.alone), h("button", { class: "button", onclick }, icon("ai"), text.warmUp)];
}

/** @param {AbortSignal} signal */
export function strangerPanel(signal) {
  const main = h("div", { class: "stack", tabindex: -1 });
  const extra = h("div", { class: "stack home-alone" });
  const countdown = h("strong", { role: "timer" });
  const refocus = () => (main.querySelector("button") ?? main).focus();
  const [showMain, showExtra] = [region(main, refocus), region(extra, refocus)];
  const idle = () => h("button", { class: "button primary large", onclick: start }, icon("play"), text.stranger);
  const resting = () => h("p", { class: "callout" }, text.noShows, " ", countdown);

  function update() {
    const wish = publicSeek();
    const name = session.welcome?.publicName;
    const restSeconds = Math.ceil(restLeftMs() / 1000);
    setText(countdown, text.searchAgainIn(restSeconds));
    const notes = [wish && otherTerms(wish), name && text.seenAs(name)];
    if (wish) showMain(["searching", notes], () => searching(notes));
    else if (restSeconds > 0) showMain("resting", resting);
    else showMain("idle", idle);
    const inQueue = wish && session.status === "online" && !isHeldUp();
    const alone = inQueue && performance.now() - wish.since > aloneAfterMs;
    showExtra(alone, () => alone && warmUp());
  }

  seeks.on("change", update, signal);
  server.on("status", update, signal);
  every(500, update, signal);
  update();
  return h("div", { class: "home-stranger" }, main, extra);
}
