// Reading boards and moves as the server writes them. Nothing here judges a move.

/** @import { Side } from "../net/wire" */

/** @param {Side} side */
export const other = (side) => (side === "white" ? "black" : "white");

/**
 * A move's two points.
 * @param {string} move as in "4-0"
 */
export const ends = (move) => /** @type {[number, number]} */ (move.split("-").map(Number));

/**
 * @param {string} board
 * @param {number} point
 * @returns {Side | undefined}
 */
export const pieceAt = (board, point) => (board[point] === "w" ? "white" : board[point] === "b" ? "black" : undefined);

/**
 * Swaps a move's two points, which both plays it and takes it back.
 * @param {string} board
 * @param {string} move
 */
export function slide(board, move) {
  const [from, to] = ends(move);
  const points = [...board];
  [points[from], points[to]] = [points[to], points[from]];
  return points.join("");
}

/**
 * The board as it stood after the first `ply` moves.
 * @param {{ board: string, moves: string[] }} match
 * @param {number} ply
 */
export const boardAt = ({ board, moves }, ply) => moves.slice(ply).reduceRight(slide, board);

/**
 * Who made the move at an index.
 * @param {Side} first
 * @param {number} index
 */
export const moverOf = (first, index) => (index % 2 === 0 ? first : other(first));

/**
 * The number of the move at an index. Both sides' moves share one, as in "7. 4-3 0-4".
 * @param {number} index
 */
export const moveNumber = (index) => Math.floor(index / 2) + 1;
