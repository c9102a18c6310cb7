// The few fixed things that players can say, and the mute.

import { h } from "../../lib/dom.js";
import { setDisabled } from "../../lib/guard.js";
import { device } from "../../lib/storage.js";
import { request, server } from "../../net/connection.js";
import { reactions as text } from "../../text/reactions.js";
import { announce, toastRefusal } from "../../ui/toast.js";
import { nameOf } from "./seat.js";

/** @import { Reaction, Side } from "../../net/wire" */
/** @import { Following } from "./follow.js" */

/** The server's gap between a player's reactions, and a little for the network. */
const gapMs = 3200;
const shownMs = 4000;

const isMuted = () => device.get("reactionsMuted") === true;

/**
 * @param {Following} following
 * @param {(side: Side) => HTMLElement} seatOf the strip in which a side's words appear
 * @param {AbortSignal} signal
 */
export function createReactions({ id, live, events }, seatOf, signal) {
  const bubbles = { white: h("span", { class: "bubble" }), black: h("span", { class: "bubble" }) };
  const timers = { white: 0, black: 0 };
  const buttons = Object.entries(text.sayings).map(([say, words]) =>
    h("button", { class: "button small", onclick: () => react(say) }, words),
  );
  const sayings = h("div", { class: "row even" }, buttons);
  const mute = h("input", { type: "checkbox", checked: isMuted(), onchange: saveMute });
  const content = [sayings, h("label", { class: "row" }, mute, text.mute)];
  const el = h("details", { class: "reactions", hidden: true }, h("summary", {}, text.title), content);
  let heard = false;
  let resting = false;

  function saveMute() {
    device.set("reactionsMuted", mute.checked);
    for (const bubble of Object.values(bubbles)) bubble.remove();
  }

  /** @param {boolean} isResting */
  function rest(isResting) {
    resting = isResting;
    for (const button of buttons) setDisabled(button, resting);
  }

  /** @param {string} say */
  function react(say) {
    if (resting) return;
    rest(true);
    setTimeout(() => rest(false), gapMs);
    request({ type: "react", match: id, say }, "reaction").catch(toastRefusal);
  }

  /** Players get the buttons when they face a person. A spectator gets the mute once there is something to mute. */
  function offer() {
    if (!live.state) return;
    const { you, match } = live.state;
    const facesPerson = Boolean(you && you !== "both" && match.white.player && match.black.player);
    sayings.hidden = !facesPerson;
    el.hidden = !facesPerson && !heard;
  }

  /** @param {Reaction} reaction */
  function hear({ match, say, by }) {
    const words = text.sayings[say];
    if (match !== id || !live.state || !words) return;
    heard = true;
    offer();
    if (isMuted() && by !== live.state.you) return;
    bubbles[by].textContent = words;
    seatOf(by).firstElementChild?.after(bubbles[by]);
    announce(text.said(nameOf(live.state.match, by), words));
    clearTimeout(timers[by]);
    timers[by] = setTimeout(() => bubbles[by].remove(), shownMs);
  }

  events.on("state", offer);
  server.on("reaction", hear, signal);
  // The mute may have been changed in another tab.
  addEventListener("storage", () => Object.assign(mute, { checked: isMuted() }), { signal });
  return el;
}
