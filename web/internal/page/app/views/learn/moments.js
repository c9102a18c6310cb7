// A match's mistakes, each a way to the position that it was made from.

import { h } from "../../lib/dom.js";
import { moveNumber } from "../../lib/notation.js";
import { game } from "../../text/game.js";
import { review as text } from "../../text/review.js";

/** @import { Review } from "./answers" */

/**
 * @param {Review} review
 * @param {(ply: number) => void} onStep
 */
export function createMoments({ moves }, onStep) {
  const moments = moves.flatMap((move, ply) => {
    if (!move.blunder) return [];
    const sign = h("b", { "aria-hidden": true }, text.signs[move.after]);
    const standIn = move.standIn && h("span", { class: "tag" }, game.moves.byAi);
    const props = { class: "button quiet small", onclick: () => onStep(ply) };
    return { ply, button: h("button", props, sign, text.moment(moveNumber(ply), move), standIn) };
  });
  const items = moments.map(({ button }) => h("li", {}, button));
  const el = items.length
    ? h("ol", { class: "moments", "aria-label": text.moments }, items)
    : h("p", { class: "note" }, text.noMoments);

  /** @param {number} shown */
  function show(shown) {
    for (const { ply, button } of moments) {
      button.setAttribute("aria-current", `${ply === shown}`);
      // Not scrollIntoView, which would move the page as well.
      const centre = () => el.scrollTo(0, button.offsetTop - (el.clientHeight - button.offsetHeight) / 2);
      if (ply === shown) requestAnimationFrame(centre);
    }
  }

  return { el, show };
}
