// Takes in a player from their code or link, beside whoever is on the device already.

import { pathOfCode } from "../../lib/code.js";
import { fill, h, setText } from "../../lib/dom.js";
import { api } from "../../net/api.js";
import { server, session } from "../../net/connection.js";
import { identity, own } from "../../net/identity.js";
import { rename } from "../../net/player.js";
import { navigate, setAddress, setTitle } from "../../shell/router.js";
import { common } from "../../text/common.js";
import { players as words } from "../../text/players.js";
import { nameField } from "../../ui/fields.js";
import { toast } from "../../ui/toast.js";
import { hostedGroups } from "../group/hosted.js";
import { readCode, usualLength } from "./code.js";
import { allPlayers, switchPlayer, switchTo } from "./known.js";

/** @import { Match, Welcome } from "../../net/wire" */
/** @import { PlayerRecord } from "../learn/answers" */

const text = words.restore;
const mostMatchesAsked = 3;

/** What was typed on the front page. It is passed in memory, to keep it out of the browser's history. */
let passedOn = "";

/** @param {string} typed */
export function restoreFrom(typed) {
  passedOn = typed;
  navigate("restore");
}

/** @type {(token: string | undefined) => Promise<PlayerRecord | undefined>} */
const recordOf = (token) => api("me", { auth: true, token }).catch(() => undefined);

/**
 * A code holds no name, but the player's last match among friends does.
 * @param {PlayerRecord} record
 */
function lastName({ matches }) {
  const match = matches.find((match) => !match.public);
  return match?.[match.you === "both" ? "white" : match.you].player?.name ?? "";
}

/**
 * A record lists finished matches only. Someone who is still in their first takes their name from it, so that their
 * friend does not find a made-up one in its place.
 * @param {Welcome} welcome
 */
async function takeNameFromUnfinished({ player, publicName, matches }) {
  for (const id of matches.slice(0, mostMatchesAsked)) {
    /** @type {Match | undefined} */
    const match = await api(`matches/${id}`).catch(() => undefined);
    if (identity.name || session.welcome?.player.id !== player.id) return;
    const seated = [match?.white.player, match?.black.player].find((other) => other?.id === player.id);
    if (seated && seated.name !== publicName) return rename(seated.name);
  }
}

/** @param {(welcome: Welcome) => void} action */
function onNextWelcome(action) {
  const heard = new AbortController();
  server.on("welcome", action, heard.signal);
  server.on("ready", () => heard.abort(), heard.signal);
}

/** Whether the tab's player is only the blank one that every first visit makes. In any doubt, they are not. */
async function isBlank() {
  if (identity.undecided || identity.name || own().get("puzzles") || own().get("carried")) return false;
  if (!identity.token) return true;
  if (!session.welcome || session.welcome.matches.length > 0) return false;
  const record = await recordOf(identity.token);
  if (!record || hostedGroups().length > 0) return false;
  return record.wins + record.draws + record.losses + record.matches.length + (record.groups?.length ?? 0) === 0;
}

/** @type {(title: string, confirm: string, onConfirm: () => Promise<void>, ...content: import("../../lib/dom.js").Child[]) => HTMLElement} */
function question(title, confirm, onConfirm, ...content) {
  const yes = h("button", { class: "button primary" }, confirm);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    yes.disabled = true;
    await onConfirm();
    yes.disabled = false;
  };
  const buttons = h("div", { class: "row end" }, h("a", { class: "button", href: "./" }, common.cancel), yes);
  return h("form", { class: "card stack", onsubmit }, h("h2", {}, title), content, buttons);
}

/** @param {import("./known.js").Known} player */
const alreadyHere = ({ key, label }) =>
  question(text.here(label), text.playAs(label), async () => {
    const switched = await switchTo(key);
    if (switched) navigate("", { replace: true });
  });

/**
 * @param {string} token
 * @param {string} name "" if only the code came
 */
function newcomer(token, name) {
  const summary = h("p", { role: "status" });
  const { el: field, input } = nameField(words.name);
  input.value = name;
  input.placeholder = "";
  let hostsGroups = false;
  let suggested = name;
  recordOf(token).then((record) => {
    if (!record) return;
    const groups = record.groups?.length ?? 0;
    hostsGroups = groups > 0;
    setText(summary, text.summary(record.wins, record.draws, record.losses, groups));
    suggested ||= lastName(record);
    input.value ||= suggested;
  });

  async function takeIn() {
    // Kept, a blank player would make someone who is alone on the device choose between two.
    const dropBlank = await isBlank();
    const switched = await switchPlayer(() => {
      // Another tab may have taken them in meanwhile.
      const key = allPlayers().find((known) => known.token === token)?.key ?? identity.add(token, input.value.trim());
      const blank = identity.key;
      identity.choose(key);
      if (dropBlank) identity.forget(blank);
    });
    if (!switched) return;
    if (!suggested && !identity.name) onNextWelcome(takeNameFromUnfinished);
    navigate(hostsGroups ? "host" : "", { replace: true });
    toast(text.done);
  }

  const warning = h("p", { class: "note" }, text.warning, " ", text.othersStay);
  return question(text.ask(name), text.confirm, takeIn, summary, field, warning);
}

/** @param {import("../../shell/router.js").View} view */
export default function restore({ root }) {
  const arrived = location.hash.slice(1) || passedOn;
  passedOn = "";
  setAddress("restore");

  const problem = h("p", { class: "callout bad", id: "restore-problem", role: "alert", hidden: true });
  const input = h("textarea", {
    rows: 3,
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-describedby": "restore-problem",
    onkeydown: (event) => event.key === "Enter" && onsubmit(event),
  });

  /** @param {string} typed */
  function read(typed) {
    const { token, name, length } = readCode(typed);
    if (!token) return complain(typed, length);
    const known = allPlayers().find((player) => player.token === token);
    form.replaceWith(known ? alreadyHere(known) : newcomer(token, name));
    root.focus();
  }

  /** @type {(typed: string, length: number) => void} */
  function complain(typed, length) {
    const { problems } = text;
    const fault = length === usualLength ? problems.mistyped : problems.length(length, usualLength);
    input.value = typed;
    problem.hidden = false;
    fill(problem, pathOfCode(typed) ? problems.invitation : fault);
  }

  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    read(input.value);
  };
  const form = h(
    "form",
    { class: "card stack", onsubmit },
    h("label", { class: "field" }, text.code, input),
    problem,
    h("p", { class: "note" }, text.help),
    h("button", { class: "button primary" }, text.go),
  );
  setTitle(text.title);
  root.append(h("div", { class: "page narrow stack" }, h("h1", {}, text.title), form));
  if (arrived) read(arrived);
}
