// The results of slow matches that ended while the player was away.

import { other } from "../../lib/notation.js";
import { api } from "../../net/api.js";
import { session } from "../../net/connection.js";
import { me } from "../../net/me.js";
import { markSeen, maybeEnded } from "../../net/unseen.js";

/** @import { Match, MyMatch, Result, Side } from "../../net/wire" */
/** @typedef {MyMatch & { outcome?: "won" | "lost" | "drawn" | "none" }} Listed */

/**
 * @param {Result} result
 * @param {Side} you
 * @returns {Listed["outcome"]}
 */
function outcomeOf({ winner, reason }, you) {
  if (winner) return winner === you ? "won" : "lost";
  return reason === "aborted" || reason === "abandoned" ? "none" : "drawn";
}

/**
 * @param {Match} match
 * @param {Result} result
 * @returns {Listed | undefined} nothing for an invitation that nobody took, or a match that has had its rematch
 */
function listEnded(match, result) {
  const { id, status, kind, slow, next } = match;
  const you = match.white.player?.id === session.welcome?.player.id ? "white" : "black";
  const opponent = match[other(you)].player;
  if (!opponent || !match[you].player || next) return undefined;
  const outcome = outcomeOf(result, you);
  return { id, status, kind, slow, you, opponent, yourTurn: false, opponentConnected: false, outcome };
}

/**
 * Returns a function that lists the results known so far.
 * @param {() => void} onFound
 * @param {AbortSignal} signal
 */
export function watchEndings(onFound, signal) {
  /** @type {Map<string, Listed | undefined>} A match with no value is being asked for. */
  const found = new Map();

  /** @param {string} id */
  async function lookUp(id) {
    found.set(id, undefined);
    try {
      /** @type {Match} */
      const match = await api(`matches/${id}`, { signal });
      if (!match.result) return void found.delete(id);
      const ended = listEnded(match, match.result);
      if (!ended) return markSeen(id);
      found.set(id, ended);
      onFound();
    } catch (/** @type {any} */ refusal) {
      if (refusal.code === "not_found") markSeen(id);
      found.delete(id);
    }
  }

  function check() {
    for (const id of maybeEnded()) if (!found.has(id)) lookUp(id);
  }

  me.on("change", check, signal);
  check();
  return () => maybeEnded().flatMap((id) => found.get(id) ?? []);
}
