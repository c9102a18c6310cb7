// A match that has not begun: its invitation, or the way to take its open seat.

import { h } from "../../lib/dom.js";
import { other } from "../../lib/notation.js";
import { request, session } from "../../net/connection.js";
import { playAsSomeoneElse } from "../../net/player.js";
import { navigate } from "../../shell/router.js";
import { game } from "../../text/game.js";
import { match as words } from "../../text/match.js";
import { nameField } from "../../ui/fields.js";
import { invitation } from "../../ui/invite.js";
import { summarise } from "../../ui/presets.js";
import { toastRefusal } from "../../ui/toast.js";
import { playUnder } from "../players/name.js";

/** @import { Match, Side, State } from "../../net/wire" */
/** @import { Following } from "./follow.js" */

const text = words.lobby;

/** @param {Match} match */
export const openSide = (match) =>
  /** @type {Side[]} */ (["white", "black"]).find((side) => !match[side].player && !match[side].ai);

/** @param {string} message */
const waiting = (message) => h("p", { class: "lobby-waiting" }, h("span", { class: "spinner" }), message);

/** @param {Following} following */
function host({ id, forgetSeat }) {
  const switchPlayer = () => {
    forgetSeat();
    playAsSomeoneElse();
  };
  const callOff = () =>
    request({ type: "leave", match: id }, "left").then(() => {
      if (session.welcome) session.welcome.matches = session.welcome.matches.filter((other) => other !== id);
      navigate("", { replace: true });
    }, toastRefusal);
  return [
    h("h2", {}, text.invite),
    waiting(text.inviteHelp),
    invitation("m", id),
    h(
      "div",
      { class: "row even lobby-more" },
      h("button", { class: "button quiet small", onclick: switchPlayer }, text.someoneElse),
      h("button", { class: "button quiet small", onclick: callOff }, text.callOff),
    ),
  ];
}

/**
 * @param {Match} match
 * @param {Side} side
 * @param {Following} following
 */
function guest(match, side, { sit }) {
  const name = nameField(text.name);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const named = await playUnder(name.input.value);
    if (named) sit();
  };
  return [
    h("h2", {}, text.invitedBy(game.seatName(match[other(side)]))),
    h("p", { class: "note" }, summarise(match)),
    h("form", { class: "stack", onsubmit }, name.el, h("button", { class: "button primary large" }, text.join(side))),
  ];
}

/**
 * @param {State} state
 * @param {Following} following
 */
export function lobby({ you, match }, following) {
  const open = openSide(match);
  if (open && you) return host(following);
  if (open && !following.watchOnly) return guest(match, open, following);
  const title = you && you !== "both" ? text.waitingFor(game.seatName(match[other(you)])) : text.notBegun;
  return [h("h2", {}, title), waiting(text.waitingHelp)];
}

/**
 * For someone who came to play and found no seat.
 * @param {() => void} onclick
 */
export const fullRoom = (onclick) => [
  h("h2", {}, text.full),
  h("button", { class: "button primary large", onclick }, text.watch),
];
