// Asks the server what a position is worth.

import { pieceAt } from "../../lib/notation.js";
import { api } from "../../net/api.js";

/** @import { Side } from "../../net/wire" */
/** @import { Analysis, Worth } from "./answers" */
/** @typedef {{ board: string, turn: Side, centre?: string }} Place */

const mostKept = 500;

/** @type {Map<string, Analysis>} */
const known = new Map();

/** @param {Place} place */
export const queryOf = ({ board, turn, centre }) =>
  `${new URLSearchParams({ board, turn, ...(centre && { centre }) })}`;

/**
 * A quick win is best, and a quick loss worst.
 * @param {Worth} worth
 */
const merit = ({ value, distance }) => (value === "draw" ? 0 : (value === "win" ? 1 : -1) / (distance || 1));

/**
 * A position with its moves, the best first.
 * @param {Place} place
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
export async function analyse(place, signal) {
  const query = queryOf(place);
  /** @type {Analysis} */
  const analysis = known.get(query) ?? (await api(`position?${query}`, { signal }));
  analysis.moves.sort((a, b) => merit(b) - merit(a));
  if (known.size >= mostKept) known.clear();
  known.set(query, analysis);
  signal.throwIfAborted();
  return analysis;
}

/**
 * How many moves the winner makes, of those left.
 * @param {Worth} worth
 */
export const winnersMoves = ({ distance }) => Math.ceil((distance ?? 0) / 2);

/**
 * Rings for the pieces of a side that cannot move.
 * @param {string} board
 * @param {Side} side
 */
export const blockedMarks = (board, side) =>
  [...board].flatMap((_, point) =>
    pieceAt(board, point) === side ? [{ point, tone: /** @type {const} */ ("bad") }] : [],
  );
