// A board to look at: a diagram, or a small live board whose pieces slide.

import { fill, h, svg } from "../../lib/dom.js";
import { ends, pieceAt } from "../../lib/notation.js";
import { game } from "../../text/game.js";
import { drawArrow, drawRing, drawStar, drawTrail, drawWay } from "./draw.js";
import { createPieces } from "./pieces.js";

/** @import { Side } from "../../net/wire" */
/** @import { Layout } from "./geometry.js" */

/** @typedef {"good" | "bad" | "hint"} Tone */
/**
 * @typedef {object} Position
 * @property {string} board
 * @property {string[]} [legal] moves whose pieces are marked as movable
 * @property {string} [last] the move that led here
 * @property {Side} [bottom] the side that starts nearest the viewer; White unless given
 * @property {{ point: number, tone: Tone }[]} [marks] rings round points
 * @property {{ move: string, tone: Tone }[]} [arrows]
 */

/** @param {string} board */
export function describeBoard(board) {
  /** @param {Side} side */
  const points = (side) => [...board].flatMap((_, point) => (pieceAt(board, point) === side ? [point] : []));
  return game.position(points("white"), points("black"), board.indexOf("."));
}

/** @param {{ numbered?: boolean }} [options] */
export function createPicture({ numbered = false } = {}) {
  const canvas = svg("svg", { viewBox: "-100 -100 200 200", role: "img" });
  const el = h("div", { class: "board" }, canvas);
  const under = svg("g");
  const over = svg("g");
  const numbers = svg("g");
  /** @type {Layout} */
  let layout = { points: 0, bottom: "white" };
  let pieces = createPieces(layout);
  let shown = "";

  /** @param {Position} position */
  function show({ board, legal = [], last, bottom = "white", marks = [], arrows = [] }) {
    const key = JSON.stringify([board, legal, last, bottom, marks, arrows]);
    if (key === shown) return;
    shown = key;
    if (layout.points !== board.length - 1 || layout.bottom !== bottom) {
      layout = { points: board.length - 1, bottom };
      pieces = createPieces(layout);
      const star = drawStar(layout, numbered);
      fill(numbers, star.numbers);
      fill(canvas, star.ground, under, pieces.el, over);
    }
    el.dataset.board = board;
    canvas.setAttribute("aria-label", describeBoard(board));
    pieces.show(board);
    fill(
      under,
      last ? [drawTrail(layout, last), drawRing(layout, ends(last)[1], "moved")] : [],
      // Advice must not be lost among plain possibilities.
      arrows.length === 0 ? legal.map((move) => drawWay(layout, move)) : [],
      legal.flatMap((move) => ["halo", "movable"].map((name) => drawRing(layout, ends(move)[0], name))),
      marks.map(({ point, tone }) => drawRing(layout, point, `mark ${tone}`)),
    );
    fill(
      over,
      arrows.map(({ move, tone }) => drawArrow(layout, move, tone)),
    );
    // Pieces slide over the numbers, but an arrow must not hide the one that the advice names.
    (arrows.length > 0 ? over : under).append(numbers);
  }

  return { el, canvas, show, layout: () => layout, pieces: () => pieces };
}

/**
 * A board that never changes.
 * @param {Position} position
 * @param {{ numbered?: boolean }} [options]
 */
export function diagram(position, options) {
  const picture = createPicture(options);
  picture.show(position);
  return picture.el;
}
