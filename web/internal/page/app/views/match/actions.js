// The buttons under the board, during a match and after it.

import { h } from "../../lib/dom.js";
import { moverOf, other } from "../../lib/notation.js";
import { seek } from "../../net/seek.js";
import { strangerWish } from "../../net/terms.js";
import { navigate } from "../../shell/router.js";
import { match as words } from "../../text/match.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icon.js";
import { hintButton } from "../learn/hint.js";

/** @import { State } from "../../net/wire" */
/** @import { IconName } from "../../ui/icon.js" */
/** @import { Following } from "./follow.js" */
/** @import { Offers } from "./offers.js" */

const { actions: text, ending } = words;

/** @type {(name: IconName, label: string, onclick: () => void, kind?: string) => HTMLButtonElement} */
const button = (name, label, onclick, kind = "small") =>
  h("button", { class: `button ${kind}`, onclick }, icon(name), label);

/** @type {(name: IconName, label: string, href: string, kind?: string) => HTMLElement} */
const link = (name, label, href, kind = "") => h("a", { class: `button ${kind}`, href }, icon(name), label);

/** @param {State} state */
export const hasOwnMove = ({ you, match }) =>
  match.moves.some(
    (_, i) => i >= (match.given ?? 0) && moverOf(match.rules.first, i) === (you === "both" ? match.turn : you),
  );

/**
 * On one device the last move can be taken back, whoever made it.
 * @param {State} state
 */
const hasMoveToTakeBack = (state) =>
  state.you === "both" ? state.match.moves.length > (state.match.given ?? 0) : hasOwnMove(state);

/**
 * Which offers the player can make now.
 * @param {State} state
 * @param {Offers} offers
 */
export const openOffers = (state, offers) => ({
  takeback: hasMoveToTakeBack(state) && offers.canMake(state, "takeback"),
  draw: offers.canMake(state, "draw"),
  rematch: state.match.status === "over" && !state.match.offer && offers.canMake(state, "rematch"),
});

/**
 * A signal that aborts when a question about ending the match no longer applies: the match is over, the seat is
 * lost or, on one device, the other person is to move.
 * @param {Following} following
 */
function whileQuestionApplies({ events }) {
  const outdated = new AbortController();
  /** @param {{ before?: State, now: State }} change */
  const check = ({ before, now: { you, match } }) => {
    const handedOver = you === "both" && match.turn !== before?.match.turn;
    if (match.status !== "playing" || you !== before?.you || handedOver) outdated.abort();
  };
  events.on("state", check, outdated.signal);
  return outdated.signal;
}

/**
 * @param {State} state
 * @param {Following} following
 * @param {Offers} offers
 * @param {(best: string[]) => void} showHint
 */
export function playingActions(state, following, offers, showHint) {
  const { command, live } = following;
  const { you, match } = state;
  if (!you) return [];
  /** @type {(title: string, help: string, confirm: string, onConfirm: () => void) => void} */
  const ask = (title, help, confirm, onConfirm) => {
    const signal = whileQuestionApplies(following);
    openDialog({ title, content: [h("p", {}, help)], confirm, cancel: text.keepPlaying, onConfirm, signal });
  };

  const resign = () => {
    const loser = you === "both" ? (live.state ?? state).match.turn : you;
    ask(text.resignTitle, text.resignHelp(other(loser)), text.resign, () => command("resign"));
  };
  const offerDraw = () => offers.make("draw");
  // With no other person to ask, the offer would end the match at once.
  const alone = you === "both" || match.kind === "ai";
  const onDraw = alone ? () => ask(text.drawTitle, text.drawHelp, text.draw, offerDraw) : offerDraw;
  const takeback = button("undo", text.takeback, () => offers.make("takeback"));
  const draw = button("draw", text.draw, onDraw);
  const open = openOffers(state, offers);
  takeback.disabled = !open.takeback;
  draw.disabled = !open.draw;
  const hint = alone && hintButton(() => (live.state ?? state).match, showHint);
  return [hint, !match.public && takeback, draw, button("flag", text.resign, resign)];
}

/**
 * @param {State} state
 * @param {Offers} offers
 */
export function endingActions(state, offers) {
  const { you, match } = state;
  const review = match.moves.length > 0 && link("search", ending.review, `review/${match.id}`);
  if (you && match.group) return [link("two", ending.toGroup, `g/${match.group}`, "primary"), review];
  if (match.next) return [link("next", ending.toRematch, `m/${match.next}${you ? "" : "?watch"}`, "primary"), review];
  if (!you) return [review];
  const seated = [match.white, match.black].every((seat) => seat.player || seat.ai);
  const another = () => {
    const wish = strangerWish();
    seek({ ...wish, rules: match.rules, clock: match.clock ?? wish.clock });
    navigate("");
  };
  return [
    seated &&
      openOffers(state, offers).rematch &&
      button("again", ending.rematch, () => offers.make("rematch"), "primary"),
    review,
    match.public ? button("play", ending.another, another, "") : link("leave", ending.home, "./"),
  ];
}
