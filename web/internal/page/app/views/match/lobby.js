// A match that has not begun: its invitation, or the way to take its open seat.

import { h } from "../../lib/dom.js";
import { other } from "../../lib/notation.js";
import { request, session } from "../../net/connection.js";
import { playAsSomeoneElse } from "../../net/player.js";
import { offerNotifications } from "../../shell/notify.js";
import { navigate } from "../../shell/router.js";
import { game } from "../../text/game.js";
import { match as words } from "../../text/match.js";
import { notify } from "../../text/notify.js";
import { slow } from "../../text/slow.js";
import { nameField } from "../../ui/fields.js";
import { invitation } from "../../ui/invite.js";
import { isSuddenDeath, summarise } from "../../ui/presets.js";
import { toast, toastRefusal } from "../../ui/toast.js";
import { playUnder } from "../players/name.js";
import { codeReminder } from "./slow.js";

/** @import { Match, Side, State } from "../../net/wire" */
/** @import { Following } from "./follow.js" */

const text = words.lobby;

/** @param {Match} match */
export const openSide = (match) =>
  /** @type {Side[]} */ (["white", "black"]).find((side) => !match[side].player && !match[side].ai);

/** @param {string} message */
const waiting = (message) => h("p", { class: "lobby-waiting" }, h("span", { class: "spinner" }), message);

/**
 * Turns a waiting invitation into a slow one, under the link that has already been sent.
 * @param {string} id
 */
function slowOffer(id) {
  const onclick = () =>
    request({ type: "makeSlow", match: id }, "state", ({ match }) => match.id === id && !!match.slow).then(
      () => toast(slow.host.madeSlow),
      toastRefusal,
    );
  return h(
    "div",
    { class: "callout stack" },
    h("p", {}, slow.host.notComing),
    h("button", { class: "button", onclick }, slow.host.makeSlow),
  );
}

/**
 * @param {Match} match
 * @param {Following} following
 */
function host(match, { id, forgetSeat }) {
  const switchPlayer = () => {
    forgetSeat();
    playAsSomeoneElse();
  };
  // If the friend joins at the same moment, a plain leave would give up the seat.
  const callOff = () =>
    request({ type: "leave", match: id, ifWaiting: true }, "left").then(() => {
      if (session.welcome) session.welcome.matches = session.welcome.matches.filter((other) => other !== id);
      navigate("", { replace: true });
    }, toastRefusal);
  return [
    h("h2", {}, text.invite),
    match.slow ? h("p", { class: "note" }, slow.host.help) : waiting(text.inviteHelp),
    invitation("m", id),
    offerNotifications(notify.offers.friend),
    match.slow ? codeReminder() : slowOffer(id),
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
    isSuddenDeath(match) && h("p", { class: "note" }, game.notTraditional),
    match.slow && h("p", { class: "callout" }, slow.guest(game.span(match.clock?.perMoveMs ?? 0))),
    h("form", { class: "stack", onsubmit }, name.el, h("button", { class: "button primary large" }, text.join(side))),
  ];
}

/**
 * @param {State} state
 * @param {Following} following
 */
export function lobby({ you, match }, following) {
  const open = openSide(match);
  if (open && you) return host(match, following);
  if (open && !following.watchOnly) return guest(match, open, following);
  const title = you && you !== "both" ? text.waitingFor(game.seatName(match[other(you)])) : text.notBegun;
  return [h("h2", {}, title), waiting(text.waitingHelp)];
}

/** @param {Match} match */
function standings({ white, black, score }) {
  const [whiteName, blackName] = [game.seatName(white), game.seatName(black)];
  return score ? slow.score(whiteName, score.white, blackName, score.black) : game.versus(whiteName, blackName);
}

/**
 * For someone who came to play and found no seat. In a slow match that is often one of its players, on a new device.
 * @param {Match} match
 * @param {() => void} onclick
 */
export const fullRoom = (match, onclick) => [
  h("h2", {}, text.full),
  h("p", {}, standings(match)),
  h("button", { class: "button primary large", onclick }, text.watch),
  match.slow && h("p", { class: "note" }, slow.ownSeat),
  match.slow && h("a", { class: "button", href: "restore" }, slow.restore),
];
