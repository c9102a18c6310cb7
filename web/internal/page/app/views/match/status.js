// The two lines that say how things stand.

import { game } from "../../text/game.js";
import { match as text } from "../../text/match.js";
import { result as counted } from "../../text/result.js";
import { secondsLeft } from "./clock.js";
import { endingOf, overruled } from "./counted.js";
import { nameOf } from "./seat.js";

/** @import { Result, Side, State } from "../../net/wire" */
/** @import { Stamped } from "./follow.js" */

/** The first move's countdown stays out of sight until it matters. */
const warnFromSeconds = 15;

/**
 * @param {State} state
 * @param {Side} turn
 */
export const isOwnTurn = ({ you, match }, turn = match.turn) =>
  match.status === "playing" && (you === "both" || (you === turn && !match[turn].ai));

/** @param {Result} [result] */
export const isDraw = (result) => !!result && !result.winner && !["aborted", "abandoned"].includes(result.reason);

/**
 * @param {State} state
 * @param {Result} result
 */
function verdict({ you, match }, result) {
  const { winner } = result;
  if (winner && match[winner].ai) return text.ending.wins(game.moverName(match[winner]));
  if (winner) return winner === you ? text.ending.won : text.ending.wins(nameOf(match, winner));
  return isDraw(result) ? text.ending.draw : text.ending.none;
}

/**
 * @param {State} state
 * @param {Side} [turn] whose turn it is, a move on its way counted
 */
export function headline(state, turn = state.match.turn) {
  const { you, match } = state;
  if (match.result) return overruled(match)?.title ?? verdict(state, match.result);
  if (match.paused) return text.turn.paused;
  if (match[turn].ai) return text.turn.thinking;
  return you === turn ? text.turn.yours : text.turn.of(turn);
}

/**
 * @param {Stamped} state
 * @param {number} played moves, one on its way counted
 */
export function subline(state, played) {
  const { result, firstMoveInMs, rules, kind } = state.match;
  if (result) return overruled(state.match)?.detail ?? endingOf(state.match);
  const seconds = firstMoveInMs === undefined ? Infinity : secondsLeft(state, firstMoveInMs);
  if (seconds > warnFromSeconds) return text.turn.left(rules.moveLimit - played);
  // A group's match may be forfeited, not just called off.
  return kind === "group" ? counted.firstMoveDue(seconds) : text.turn.firstMove(seconds);
}
