// What needs the player's attention: an offer, an opponent who has gone, moves made while away.

import { h, region, setText } from "../../lib/dom.js";
import { other } from "../../lib/notation.js";
import { tab } from "../../lib/storage.js";
import { match as words } from "../../text/match.js";
import { secondsLeft } from "./clock.js";
import { nameOf } from "./seat.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Side } from "../../net/wire" */
/** @import { Following, Stamped } from "./follow.js" */
/** @import { Offers } from "./offers.js" */

const text = words.absence;

/** @type {(label: string, onclick: () => void, primary?: boolean) => HTMLElement} */
const button = (label, onclick, primary) =>
  h("button", { class: `button${primary ? " primary" : ""}`, onclick }, label);

/** @type {(message: Child | Child[], ...buttons: Child[]) => HTMLElement} */
const prompt = (message, ...buttons) =>
  h(
    "div",
    { class: "callout prompt" },
    h("p", {}, message),
    buttons.some(Boolean) && h("div", { class: "row even" }, buttons),
  );

/**
 * @param {Following} following
 * @param {Offers} offers
 * @param {() => void} refocus
 */
export function createPrompts({ id, command, sit, events }, offers, refocus) {
  const slots = [h("div"), h("div"), h("div")];
  const [showOffer, showRival, showOwn] = slots.map((slot) => region(slot, refocus));
  // A screen reader hears of the countdown once, not every second.
  const countdown = h("span", { role: "timer", "aria-live": "off" });
  let playingOn = false;
  const changed = () => events.emit("change", undefined);

  /** @param {Stamped} state */
  function offer({ you, match }) {
    const { offer } = match;
    showOffer([offer, you], () => {
      if (!offer) return undefined;
      if (offer.by === you) return prompt(words.offers.mine[offer.kind], button(words.offers.withdraw, offers.end));
      const news = words.offers.theirs[offer.kind]?.(nameOf(match, offer.by));
      if (!you) return prompt(news);
      const accept = offer.kind === "rematch" ? words.ending.acceptRematch : words.offers.accept;
      return prompt(
        news,
        button(accept, () => offers.accept(offer.kind), true),
        button(words.offers.decline, offers.end),
      );
    });
  }

  /** @type {(state: Stamped, side: Side) => void} */
  function rival(state, side) {
    const { player, ai, connected, takeoverInMs, claimInMs } = state.match[other(side)];
    if (!player || state.match.status !== "playing" || (connected && !ai)) {
      playingOn = false;
      return showRival("here", () => undefined);
    }
    const claim = (primary = false) => button(text.claim, () => command("claim"), primary);
    const playOn = () => {
      playingOn = true;
      changed();
    };
    if (ai && playingOn) return showRival("playing on", () => h("div", { class: "row even prompt" }, claim()));
    if (ai)
      return showRival("stand-in", () => prompt(text.standIn(player.name), button(text.playOn, playOn, true), claim()));
    const seconds = secondsLeft(state, takeoverInMs ?? claimInMs ?? Infinity);
    if (seconds === 0 && takeoverInMs === undefined)
      return showRival("gone", () => prompt(text.gone(player.name), claim(true)));
    const counting = takeoverInMs === undefined ? text.claimIn : text.takeoverIn;
    setText(countdown, seconds === Infinity ? "" : counting(seconds));
    showRival("dropped", () => prompt([text.dropped(player.name), " ", countdown]));
  }

  /** @type {(state: Stamped, side: Side) => void} */
  function own({ match }, side) {
    const { ai, aiMoves = 0 } = match[side];
    if (ai && !match.result) return showOwn("replaced", () => prompt(text.forYou, button(text.takeSeat, sit, true)));
    const news = `${id} ${aiMoves}`;
    const untold = aiMoves > 0 && tab.get("told") !== news;
    const dismiss = () => {
      tab.set("told", news);
      changed();
    };
    showOwn(untold && news, () => untold && prompt(text.missed(aiMoves), button(text.ok, dismiss)));
  }

  /** @param {Stamped} state */
  function show(state) {
    const { you } = state;
    if (you === "both") return;
    offer(state);
    if (!you || state.match.slow) return;
    rival(state, you);
    own(state, you);
  }

  return { el: h("div", { class: "prompts", "aria-live": "polite" }, slots), show };
}
