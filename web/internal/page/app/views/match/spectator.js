// What only a spectator is told: how the match stands, and which moves were slips.

import { h, setText } from "../../lib/dom.js";
import { api } from "../../net/api.js";
import { announce } from "../../ui/toast.js";
import { describeOutlook, slipNotes } from "../watch/outlook.js";

/** @import { Review } from "../learn/answers" */
/** @import { Following } from "./follow.js" */

/** @param {Following} following */
export function createSpectatorNotes({ id, events }) {
  const el = h("p", { class: "outlook", hidden: true });
  /** @type {number[]} */
  let slips = [];

  /** The list does without its marks if the review cannot be had. */
  async function markFromReview() {
    /** @type {Review | undefined} */
    const review = await api(`matches/${id}/review`).catch(() => undefined);
    slips = review?.moves.flatMap(({ blunder }, index) => (blunder ? [index] : [])) ?? [];
    events.emit("change", undefined);
  }

  events.on("state", ({ before, now }) => {
    const openedFinished = !before && now.match.result && now.match.moves.length > 0;
    if (openedFinished && !now.you) markFromReview();
    // A finished match has no outlook, but its marks are worth keeping.
    if (now.outlook || !now.match.result) slips = now.outlook?.slips ?? [];
    const words = describeOutlook(now);
    // A screen reader hears of the move first.
    if (words && words !== el.textContent) queueMicrotask(() => announce(words));
    el.hidden = words === "";
    el.classList.toggle("slip", slips.includes(now.match.moves.length - 1));
    setText(el, words);
  });

  return { el, notes: () => slipNotes(slips) };
}
