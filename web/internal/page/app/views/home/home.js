// The front page: play a stranger, play a friend or watch, and who is here.

import { h, setText } from "../../lib/dom.js";
import { server } from "../../net/connection.js";
import { createMatch, inviteFriend } from "../../net/create.js";
import { watchLobby } from "../../net/lobby.js";
import { chosenTerms, strangerWish } from "../../net/terms.js";
import { loadPart, navigate, warm } from "../../shell/router.js";
import { common } from "../../text/common.js";
import { game } from "../../text/game.js";
import { home as text } from "../../text/home.js";
import { icon } from "../../ui/icon.js";
import { isSuddenDeath, presetOf, presets } from "../../ui/presets.js";
import { createShowcase } from "../watch/showcase.js";
import { createLobby } from "./lobby.js";
import { renewSearch, strangerPanel } from "./stranger.js";
import { unfinishedMatches } from "./unfinished.js";

/** @param {(dialogs: typeof import("./dialogs.js")) => void} open */
async function withDialogs(open) {
  const dialogs = await loadPart(() => import("./dialogs.js"));
  // A slow network leaves time for a second tap.
  if (dialogs && !document.querySelector("dialog[open]")) open(dialogs);
}

/** The options that differ from the usual, in words. */
function changes() {
  const { rules, side, clock } = chosenTerms();
  const ofGame = [
    presetOf(rules) !== "standard" && game.presets[presetOf(rules)],
    rules.points !== presets.standard.points && game.points(rules.points),
    clock && game.clock(clock),
  ];
  return [
    ...(isSuddenDeath({ rules, clock }) ? [game.suddenDeath] : ofGame),
    (side === "white" || side === "black") && game.sides[side],
    !strangerWish().humans && text.botsToo,
  ].filter((change) => typeof change === "string");
}

function optionsButton() {
  const label = h("span");
  const update = () => setText(label, text.options(changes()));
  const done = () => {
    update();
    renewSearch();
  };
  const onclick = () => withDialogs(({ chooseOptions }) => chooseOptions(done));
  update();
  return h("button", { class: "button quiet small home-options", onclick }, icon("options"), label);
}

/** @param {AbortSignal} signal */
function waysToPlay(signal) {
  /** @type {(name: import("../../ui/icon.js").IconName, label: string, onclick: () => void) => HTMLElement} */
  const lesser = (name, label, onclick) => h("button", { class: "button quiet", onclick }, icon(name), label);
  const invite = () => inviteFriend(chosenTerms());
  const el = h(
    "div",
    { class: "home-ways card stack" },
    strangerPanel(signal),
    h("button", { class: "button large home-friend", onclick: invite }, icon("link"), text.friend),
    optionsButton(),
    h(
      "div",
      { class: "home-more" },
      lesser("ai", text.ai, () => withDialogs(({ chooseLevel }) => chooseLevel())),
      lesser("two", text.device, () => createMatch({ ...chosenTerms(), side: "both" })),
      lesser("code", text.code, () => withDialogs(({ askForCode }) => askForCode())),
    ),
  );
  // A match is the likely next step, once someone is really here.
  for (const sign of ["pointerover", "focusin"]) el.addEventListener(sign, () => warm("m/-"), { once: true });
  return el;
}

/** @param {import("../../shell/router.js").View} view */
export default function home({ root, signal }) {
  const lobby = createLobby(signal);
  const showcase = createShowcase(signal);
  showcase.el.append(h("a", { class: "button home-tv", href: "tv" }, icon("eye"), text.watch));
  showcase.el.querySelector(".board")?.addEventListener("click", () => navigate("tv"));
  const about = h("p", {}, text.tagline, " ", h("a", { href: "learn" }, text.learn));
  const main = h(
    "div",
    { class: "home-main" },
    h("div", { class: "home-title" }, h("h1", {}, common.name), about),
    waysToPlay(signal),
    h("section", { class: "home-watch card", "aria-label": text.watch }, showcase.el),
    lobby.el,
  );
  root.append(h("div", { class: "page home" }, unfinishedMatches(signal), main));

  watchLobby((latest) => {
    lobby.show(latest);
    showcase.show(latest.featured);
  }, signal);
  // Replays need no socket.
  server.on("status", (status) => status === "blocked" && showcase.show([]), signal);
}
