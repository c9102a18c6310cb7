// What only a spectator is told: how the match stands, and which moves were slips.

import { h, setText } from "../../lib/dom.js";
import { announce } from "../../ui/toast.js";
import { describeOutlook, slipNotes } from "../watch/outlook.js";

/** @import { Following } from "./follow.js" */

/** @param {Following} following */
export function createSpectatorNotes({ events }) {
  const el = h("p", { class: "outlook", hidden: true });
  /** @type {number[]} */
  let slips = [];

  events.on("state", ({ now }) => {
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
