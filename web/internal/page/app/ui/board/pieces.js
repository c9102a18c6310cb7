// Keeps one element for each piece, so that a change of board is seen as a slide.

import { svg } from "../../lib/dom.js";
import { pieceAt } from "../../lib/notation.js";
import { drawPiece } from "./draw.js";
import { pieceRadius, place } from "./geometry.js";

/** @import { Layout } from "./geometry.js" */

/** @param {Layout} layout */
export function createPieces(layout) {
  const el = svg("g");
  /** @type {(SVGGElement | undefined)[]} by point */
  let pieces = [];
  let shown = "";

  /**
   * Puts a point's piece at a place, or back on its point.
   * @param {number} point
   * @param {[number, number]} [held]
   */
  function hold(point, held) {
    const piece = pieces[point];
    if (!piece) return;
    const [x, y] = held ?? place(layout, point);
    if (held && piece.nextSibling) el.append(piece);
    piece.classList.toggle("held", held !== undefined);
    piece.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** @param {string} board */
  function show(board) {
    if (board === shown) return;
    const lifted = pieces.filter((_, point) => board[point] !== shown[point]);
    pieces = [...board].map((_, point) => {
      const side = pieceAt(board, point);
      if (!side || board[point] === shown[point]) return side && pieces[point];
      const index = lifted.findIndex((piece) => piece?.classList.contains(side));
      return index < 0 ? el.appendChild(drawPiece(side, pieceRadius(layout))) : lifted.splice(index, 1)[0];
    });
    for (const piece of lifted) piece?.remove();
    shown = board;
    for (const point of pieces.keys()) hold(point);
  }

  /** @param {number} point */
  function shake(point) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    pieces[point]?.animate({ translate: ["0", "-2.5px", "2.5px", "-1.5px", "0"] }, 280);
  }

  return { el, show, hold, shake };
}
