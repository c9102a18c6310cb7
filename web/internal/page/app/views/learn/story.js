// Reads a review's values as a story: who stood to win, and where that changed.

import { moveNumber, other } from "../../lib/notation.js";
import { review as text } from "../../text/review.js";

/** @import { Side } from "../../net/wire" */
/** @import { Review, Value } from "./answers" */
/** @import { Words } from "./coach.js" */

/** @type {(value: Value, side: Side) => Side | undefined} */
const favoured = (value, side) => (value === "draw" ? undefined : value === "win" ? side : other(side));

/**
 * Who could force a win once `ply` moves were played.
 * @param {Review} review
 * @param {number} ply
 */
export function leaderAt({ moves }, ply) {
  const move = moves[Math.max(0, ply - 1)];
  return move && favoured(ply ? move.after : move.before, move.side);
}

/**
 * The index of the last mistake, after which the value never changed again; -1 if there was none.
 * @param {Review} review
 */
export const turningMove = ({ moves }) => moves.map(({ blunder }) => blunder).lastIndexOf(true);

/**
 * What to say of the position after `ply` moves. A mistake is shown on the board it was made from.
 * @param {Review} review
 * @param {number} ply
 * @returns {Words}
 */
export function narrate(review, ply) {
  const [last, next] = [review.moves[ply - 1], review.moves[ply]];
  if (next?.blunder) {
    const title = ply === turningMove(review) ? text.turning : text.mistake;
    return { title, detail: `${text.coming(next)} ${text.better(next)}`, mood: "remark", side: next.side };
  }
  const standing = next ? text.standing(leaderAt(review, ply)) : (review.verdict ?? text.result(review.result));
  if (!last) return { title: text.start, detail: standing };
  const news = last.blunder ? [text.made(last), text.better(last), !next && standing] : [standing];
  const detail = [last.standIn && text.stoodIn, ...news].filter(Boolean).join(" ");
  return {
    title: text.played(moveNumber(ply - 1), last),
    detail,
    mood: last.blunder ? "bad" : undefined,
    side: last.side,
  };
}
