// Where a member waits between matches.

import { spellCode } from "../../lib/code.js";
import { every, h, region, setText } from "../../lib/dom.js";
import { session } from "../../net/connection.js";
import { createMatch } from "../../net/create.js";
import { identity } from "../../net/identity.js";
import { rename } from "../../net/player.js";
import { cancelSeek, currentSeek, seek, seeks } from "../../net/seek.js";
import { group as words } from "../../text/group.js";
import { openDialog } from "../../ui/dialog.js";
import { summarise } from "../../ui/presets.js";
import { action, way } from "../learn/desk.js";
import { requiredName } from "../players/name.js";
import { handOver } from "./door.js";
import { createStandings } from "./standings.js";

/** @import { Group } from "../../net/wire" */
/** @typedef {keyof typeof text.stages} Stage */

const text = words.member;
/** Pairing takes less than this when anyone is free. */
const spareAfterMs = 2000;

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

/** @type {(stage: Stage, group: Group) => (HTMLElement | false)[]} */
function actionsFor(stage, { id, rules }) {
  if (stage === "ended") return [way("search", text.games, "me", "primary")];
  if (stage === "resting") return [action("play", text.ready, () => seek({ group: id }), "primary large")];
  const warmUp = () => createMatch({ rules, ai: "easy" });
  return [
    stage !== "seeking" && action("ai", text.warmUp, warmUp, stage === "spare" ? "primary large" : ""),
    stage !== "seeking" &&
      h("div", { class: "row even" }, way("play", text.learn, "learn"), way("bulb", text.puzzles, "puzzles")),
    action("pause", text.rest, cancelSeek, "quiet small"),
  ];
}

/**
 * Coming here puts the member in line.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export function createRoom(id, signal) {
  const you = session.welcome?.player.id;
  const [hello, terms, title, detail, score] = [h("h1"), h("p", { class: "note" }), h("h2"), h("p"), h("p")];
  const namesake = h("p", { class: "callout" });
  const spinner = h("span", { class: "spinner" });
  const actions = h("div", { class: "stack" });
  const status = h("div", { class: "room-status", role: "status" }, spinner, h("div", {}, title, detail));
  const showActions = region(actions, () => actions.querySelector("button")?.focus());
  const standings = createStandings(you);
  /** @type {Group | undefined} */
  let latest;
  let openedAt = 0;

  /** @type {(group: Group) => Stage} */
  function stageOf({ status }) {
    const wish = currentSeek();
    if (status === "ended") return status;
    if (wish?.group !== id) return "resting";
    if (status === "paused") return status;
    return performance.now() - Math.max(wish.since, openedAt) > spareAfterMs ? "spare" : "seeking";
  }

  function drawStage() {
    if (!latest) return;
    const group = latest;
    const stage = stageOf(group);
    spinner.hidden = stage === "ended" || stage === "resting";
    setText(title, text.stages[stage].title);
    setText(detail, text.stages[stage].detail);
    showActions(stage, () => actionsFor(stage, group));
  }

  /** @param {Group} group */
  function show(group) {
    const first = !latest;
    if (latest?.status === "paused") openedAt = performance.now();
    latest = group;
    // Only once: a seek made in another tab ends this one, and the two must not fight.
    if (first && group.status !== "ended" && currentSeek()?.group !== id) seek({ group: id });
    const { player, wins = 0, draws = 0, losses = 0 } = group.members.find(({ player }) => player.id === you) ?? {};
    const name = player?.name ?? "";
    setText(hello, text.hello(name));
    // The group adds a number to a name that an earlier member has.
    const typed = session.welcome?.player.name ?? name;
    const numbered = name !== typed && / \(\d+\)$/.test(name);
    setText(namesake, text.namesake(typed));
    namesake.hidden = group.status === "ended" || !numbered;
    setText(terms, `${words.title(spellCode(id))} · ${summarise(group)}`);
    setText(score, text.score(wins, draws, losses));
    score.hidden = wins + draws + losses === 0;
    renaming.hidden = group.status === "ended";
    standings.show(group);
    drawStage();
  }

  const renaming = action("user", text.rename, () => changeName(id), "quiet small");
  seeks.on("change", drawStage, signal);
  every(250, drawStage, signal);
  const top = h("div", { class: "room-top" }, h("div", {}, hello, terms), renaming);
  const card = h("div", { class: "card stack" }, status, actions);
  return { el: h("div", { class: "page narrow stack room" }, top, namesake, card, score, standings.el), show };
}
