// Which of the player's matches call for them from another view, and in what words.

import { session } from "../net/connection.js";
import { myMatches } from "../net/me.js";
import { common } from "../text/common.js";
import { here } from "./router.js";

/** @import { MyMatch } from "../net/wire" */
/** @typedef {keyof typeof common.calls} Reason */
/** @typedef {{ id: string, reason: Reason, words: string, followed: boolean }} Call */

/** @type {Reason[]} The most pressing is first. */
const byUrgency = ["friend", "rematchBegun", "standIn", "draw", "takeback", "turn", "rematch", "running"];

/**
 * Why a match needs its player, if it does.
 * @param {MyMatch} match
 * @returns {Reason | undefined}
 */
export function reasonFor(match) {
  const { id, status, kind, previous, you, yourTurn, standIn, opponent, opponentConnected, offer } = match;
  const followed = session.followed?.match.id === id ? session.followed.match : undefined;
  // With no other person in it, a match waits for its player, unless their being connected keeps its clock going.
  if (!opponent && !(status === "playing" && followed?.clock)) return undefined;
  if (status === "waiting" && !opponentConnected) return undefined;
  if (status === "waiting") return previous ? "rematchBegun" : "friend";
  if (standIn && status === "playing") return "standIn";
  if (offer && offer.by !== you) return offer.kind;
  if (status === "over") return undefined;
  if (match.slow) return yourTurn ? "turn" : undefined;
  // An invitation that this socket still follows starts as soon as the friend joins.
  const justJoined = kind === "private" && opponent && opponentConnected && followed?.moves.length === 0;
  if (justJoined) return "friend";
  return yourTurn ? "turn" : "running";
}

/**
 * @param {MyMatch} match
 * @returns {Call[]}
 */
function callOf(match) {
  const { id, opponent } = match;
  const reason = reasonFor(match);
  if (!reason || here() === `m/${id}`) return [];
  // A slow turn can wait while another match is on show, and the front page lists it anyway.
  if (match.slow && reason === "turn" && /^(m\/|$)/.test(here())) return [];
  const followed = !match.slow && Boolean(session.followed?.you) && session.followed?.match.id === id;
  // The match that the player has just left needs no introduction.
  const plain = followed && (reason === "turn" || reason === "running");
  const words = plain ? common.followedCalls[reason] : common.calls[reason](opponent?.name ?? "");
  return [{ id, reason, words, followed }];
}

/** At most two calls: that of the match in which this tab sits, and the most pressing of the others. */
export function calls() {
  const all = myMatches().flatMap(callOf);
  all.sort((a, b) => byUrgency.indexOf(a.reason) - byUrgency.indexOf(b.reason));
  return { followed: all.find((call) => call.followed), other: all.find((call) => !call.followed) };
}
