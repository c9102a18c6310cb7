// The buttons under the board, during a match and after it.

import { h } from "../../lib/dom.js";
import { moverOf, other } from "../../lib/notation.js";
import { seek } from "../../net/seek.js";
import { navigate } from "../../shell/router.js";
import { match as words } from "../../text/match.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icon.js";
import { hintButton } from "../learn/hint.js";

/** @import { State } from "../../net/wire" */
/** @import { IconName } from "../../ui/icon.js" */
/** @import { Following } from "./follow.js" */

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
 * @param {State} state
 * @param {Following} following
 * @param {(best: string[]) => void} showHint
 */
export function playingActions(state, { command, live }, showHint) {
  const { you, match } = state;
  if (!you) return [];
  /** @type {(title: string, help: string, confirm: string, onConfirm: () => void) => void} */
  const ask = (title, help, confirm, onConfirm) =>
    openDialog({ title, content: [h("p", {}, help)], confirm, cancel: text.keepPlaying, onConfirm });

  const resign = () => {
    const loser = you === "both" ? (live.state ?? state).match.turn : you;
    ask(text.resignTitle, text.resignHelp(other(loser)), text.resign, () => command("resign"));
  };
  const offerDraw = () => command("offer", "draw");
  // With no other person to ask, the offer would end the match at once.
  const alone = you === "both" || match.kind === "ai";
  const draw = alone ? () => ask(text.drawTitle, text.drawHelp, text.draw, offerDraw) : offerDraw;
  const takeback = button("undo", text.takeback, () => command("offer", "takeback"));
  takeback.disabled = !hasOwnMove(state);
  const hint = alone && hintButton(() => (live.state ?? state).match, showHint);
  return [hint, !match.public && takeback, button("draw", text.draw, draw), button("flag", text.resign, resign)];
}

/**
 * @param {State} state
 * @param {Following} following
 */
export function endingActions({ you, match }, { command }) {
  const review = match.moves.length > 0 && link("search", ending.review, `review/${match.id}`);
  if (you && match.group) return [link("two", ending.toGroup, `g/${match.group}`, "primary"), review];
  if (match.next) return [link("next", ending.toRematch, `m/${match.next}${you ? "" : "?watch"}`, "primary"), review];
  if (!you) return [review];
  const seated = [match.white, match.black].every((seat) => seat.player || seat.ai);
  const another = () => {
    seek({ rules: match.rules, clock: match.clock });
    navigate("");
  };
  return [
    seated && !match.offer && button("again", ending.rematch, () => command("offer", "rematch"), "primary"),
    review,
    match.public ? button("play", ending.another, another, "") : link("leave", ending.home, "./"),
  ];
}
