// Where a member waits between matches.

import { every, h, region, setText } from "../../lib/dom.js";
import { session } from "../../net/connection.js";
import { createMatch } from "../../net/create.js";
import { identity } from "../../net/identity.js";
import { myMatches } from "../../net/me.js";
import { rename } from "../../net/player.js";
import { currentSeek, seek, seeks } from "../../net/seek.js";
import { group as words } from "../../text/group.js";
import { openDialog } from "../../ui/dialog.js";
import { summarise } from "../../ui/presets.js";
import { action, way } from "../learn/desk.js";
import { requiredName } from "../players/name.js";
import { handOver } from "./door.js";
import { isResting, takeBreak } from "./membership.js";
import { queueStage, scoreOf, swissStage } from "./stage.js";
import { createStandings } from "./standings.js";
import { titleOf } from "./summary.js";

/** @import { Group } from "../../net/wire" */
/** @import { Stage } from "./stage.js" */

const text = words.member;

/**
 * Whoever opens this may be the next pupil, who would take over the last one's results by renaming them.
 * @param {string} id the group
 */
function changeName(id) {
  const { el, input } = requiredName();
  const notMe = action("two", words.door.notMe(identity.name), () => {
    dialog.close();
    handOver(id);
  });
  const onConfirm = () => rename(input.value);
  const dialog = openDialog({ title: text.rename, content: [el, notMe], confirm: text.save, onConfirm });
}

/** @type {(stage: Stage["name"], group: Group, match?: string) => (HTMLElement | false)[]} */
function actionsFor(stage, { id, rules, rounds }, match) {
  if (stage === "playing") return match ? [way("play", text.swiss.toMatch, `m/${match}`, "primary large")] : [];
  if (stage === "ended") return [way("search", text.games, "me", "primary")];
  if (stage === "resting") return [action("play", text.ready, () => seek({ group: id }), "primary large")];
  const warmUp = () => createMatch({ rules, ai: "easy" });
  return [
    stage !== "seeking" && action("ai", text.warmUp, warmUp, stage === "spare" ? "primary large" : ""),
    stage !== "seeking" &&
      h("div", { class: "row even" }, way("play", text.learn, "learn"), way("bulb", text.puzzles, "puzzles")),
    !rounds && action("pause", text.rest, takeBreak, "quiet small"),
  ];
}

/**
 * Coming here puts the member in line, unless they are taking a break or the group has rounds.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function createRoom(id, signal) {
  const you = session.welcome?.player.id;
  const [hello, terms, title, detail, score] = [
    h("h1"),
    h("p", { class: "note" }),
    h("h2"),
    h("p"),
    h("p", { class: "room-score" }),
  ];
  const namesake = h("p", { class: "callout" });
  const spinner = h("span", { class: "spinner" });
  const actions = h("div", { class: "stack" });
  const status = h("div", { class: "room-status", role: "status" }, spinner, h("div", {}, title, detail));
  const showActions = region(actions, () => actions.querySelector("button")?.focus());
  const standings = createStandings({ you, signal });
  /** @type {Group | undefined} */
  let latest;
  let openedAt = 0;

  /** @param {Group} group */
  const ownLine = ({ members }) => members.find(({ player }) => player.id === you);

  function drawStage() {
    if (!latest) return;
    const group = latest;
    const stage = group.rounds ? swissStage(group, ownLine(group)) : queueStage(group, openedAt);
    const match = myMatches().find((each) => each.group === id && each.status === "playing")?.id;
    spinner.hidden = ["ended", "resting", "playing"].includes(stage.name);
    setText(title, stage.title);
    setText(detail, stage.detail);
    showActions([stage.name, stage.name === "playing" && match], () => actionsFor(stage.name, group, match));
  }

  /** @param {Group} group */
  function show(group) {
    const first = !latest;
    if (latest?.status === "paused") openedAt = performance.now();
    latest = group;
    // Only once: a seek made in another tab ends this one, and the two must not fight.
    const wantsMatch = !group.rounds && group.status !== "ended" && !isResting(id);
    if (first && wantsMatch && currentSeek()?.group !== id) seek({ group: id });
    const name = ownLine(group)?.player.name ?? "";
    setText(hello, text.hello(name));
    // The server numbers the later of two namesakes.
    const numbered = /^(.+) \(\d+\)$/.exec(name);
    setText(namesake, numbered ? text.namesake(numbered[1]) : "");
    namesake.hidden = group.status === "ended" || !numbered || name === session.welcome?.player.name;
    setText(terms, `${titleOf(group)} · ${summarise(group)}`);
    setText(score, scoreOf(group, ownLine(group)));
    score.hidden = !score.textContent;
    renaming.hidden = group.status === "ended";
    standings.show(group);
    drawStage();
  }

  const renaming = action("user", text.rename, () => changeName(id), "quiet small");
  seeks.on("change", drawStage, signal);
  every(250, drawStage, signal);
  const top = h("div", { class: "room-top" }, h("div", {}, hello, terms), renaming);
  const card = h("div", { class: "card stack" }, status, actions);
  return { el: h("div", { class: "page narrow stack room" }, top, namesake, score, card, standings.el), show };
}
