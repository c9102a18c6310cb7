// Who stood to win at each move: White's bars rise and Black's fall. It is also a slider.

import { h } from "../../lib/dom.js";
import { moveNumber } from "../../lib/notation.js";
import { review as text } from "../../text/review.js";
import { pieceIcon } from "../../ui/board/draw.js";
import { leaderAt } from "./story.js";

/** @import { Review } from "./answers" */

/**
 * @param {Review} review
 * @param {(ply: number) => void} onStep
 */
export function createStrip(review, onStep) {
  const { length } = review.moves;
  const cells = Array.from({ length: length + 1 }, (_, ply) =>
    h("i", { "data-leader": leaderAt(review, ply) ?? "none" }),
  );
  const slider = h("input", { type: "range", min: 0, max: length });
  slider.addEventListener("input", () => onStep(slider.valueAsNumber));
  const el = h(
    "label",
    { class: "strip" },
    h("span", { class: "strip-title" }, text.strip),
    h("span", { class: "strip-sides" }, pieceIcon("white"), pieceIcon("black")),
    h("span", { class: "strip-bars" }, cells, slider),
  );
  // The unseen thumb is one bar wide, so that a tap lands on the bar under it.
  el.style.setProperty("--bars", `${cells.length}`);

  /** @param {number} ply */
  function show(ply) {
    slider.value = `${ply}`;
    const place = ply ? text.played(moveNumber(ply - 1), review.moves[ply - 1]) : text.start;
    slider.setAttribute("aria-valuetext", `${place}. ${text.standing(leaderAt(review, ply))}`);
    for (const [at, cell] of cells.entries()) cell.classList.toggle("now", at === ply);
  }

  return { el, show };
}
