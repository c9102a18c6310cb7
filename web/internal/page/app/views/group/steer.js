import { request } from "../../net/connection.js";
import { group as words } from "../../text/group.js";
import { explain } from "../../text/refusals.js";
import { toast } from "../../ui/toast.js";

/**
 * @typedef {{ status?: string, locked?: boolean, hideStandings?: boolean, remove?: string, readmit?: string,
 *   stop?: string, share?: boolean, nextRound?: boolean }} Change
 */

/**
 * Makes one of the host's changes to the group that the socket follows, or says why it was refused.
 * @param {Change} change
 * @param {(words: string) => void} [complain] a toast would be hidden behind an open dialog
 */
export const steer = (change, complain = toast) =>
  request({ type: "steer", ...change }, "group").catch((refusal) =>
    complain(words.refusals[refusal.reason] ?? explain(refusal)),
  );
