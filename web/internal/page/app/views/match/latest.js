// A link that two friends have shared goes on leading to the match that they are playing now.

import { api } from "../../net/api.js";

/** @import { Match } from "../../net/wire" */

/**
 * Whether a link to this match stands for its whole series. An invitation's link does, and so does any link of a slow
 * series, since those players send one with each move.
 * @param {Match} match
 */
export const leadsOn = ({ kind, next, previous, slow }) => kind === "private" && !!next && (!!slow || !previous);

/**
 * The id of the newest match in a match's series. The first of a slow series has one even after it has been deleted.
 * Rejects with the server's refusal.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export async function latestOf(id, signal) {
  const latest = await api(`matches/${encodeURIComponent(id)}/latest`, { signal });
  return latest.id;
}
