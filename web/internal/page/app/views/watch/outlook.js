// Commentary for spectators. The server's outlook names no move, so neither can this.

import { other } from "../../lib/notation.js";
import { watch } from "../../text/watch.js";

/** @import { State } from "../../net/wire" */

const text = watch.outlook;

/**
 * How a match stands, in a sentence or two.
 * @param {State} state
 * @returns {string} "" if the state has no outlook, as a player's never does
 */
export function describeOutlook({ match, outlook }) {
  if (!outlook) return "";
  const { turn } = match;
  const lastMover = other(turn);
  const slipped = outlook.slips.includes(match.moves.length - 1);
  // The distance counts both sides' moves, and people count only the winner's.
  const moves = Math.ceil((outlook.distance ?? 0) / 2);
  if (outlook.value === "loss") return text.canWin(lastMover, moves);
  if (outlook.value === "win") return slipped ? text.slipped(lastMover, turn, moves) : text.canWin(turn, moves);
  const danger = outlook.safe < match.legal.length ? text.safe(turn, outlook.safe) : "";
  if (slipped) return `${text.letGo(lastMover)} ${danger || text.level}`;
  return danger || text.level;
}

/**
 * Notes for a move list, by index.
 * @param {number[]} slips
 * @returns {Record<number, string>}
 */
export const slipNotes = (slips) => Object.fromEntries(slips.map((index) => [index, text.slip]));
