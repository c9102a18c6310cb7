// Once the AI has moved for a player, the match counts as their loss, whatever happened on the board.
// Embedded boards use this, so it must import nothing that reads the stored player.

import { other } from "../../lib/notation.js";
import { game } from "../../text/game.js";
import { result as text } from "../../text/result.js";

/** @import { Match, Side } from "../../net/wire" */

/** @type {Side[]} */
const sides = ["white", "black"];

/**
 * Why a match ended on the board.
 * @param {Match} match
 */
export function endingOf({ result, kind, moves, turn }) {
  if (!result) return "";
  const absent = kind === "group" && result.reason === "forfeit" && moves.length < 2 && result.winner === other(turn);
  return absent ? text.noFirstMove(game.sides[turn]) : game.reason(result);
}

/**
 * How a finished match counts, if that is not what its result says.
 * @param {Match} match
 * @returns {{ title: string, detail: string } | undefined}
 */
export function overruled(match) {
  const { result } = match;
  if (!result) return undefined;
  const replaced = sides.filter((side) => match[side].player && match[side].aiMoves);
  const { winner } = result;
  if (replaced.length === 0 || (winner && !replaced.includes(winner))) return undefined;
  // Outside a group there are no standings to contradict, and an AI that still holds the seat is named as the winner.
  if (winner && match[winner].ai && match.kind !== "group") return undefined;
  const names = replaced.map((side) => game.seatName(match[side]));
  const title = winner || replaced.length === 2 ? text.bothLost : text.lost(names[0]);
  return { title, detail: `${endingOf(match)} ${text.stoodIn(names)}` };
}
