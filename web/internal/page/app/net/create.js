import { loadPart, navigate } from "../shell/router.js";
import { toastRefusal } from "../ui/toast.js";
import { request, session } from "./connection.js";
import { engagement, mayLeaveSeat } from "./seat.js";

/** @import { Clock, Level, Rules } from "./wire" */

let creating = false;

/**
 * Creates a private match and opens it, or says why not. It asks before it leaves a seat. A double tap makes one match.
 * @param {{ rules?: Partial<Rules>, clock?: Clock, side?: string, ai?: Level, moves?: string[], slow?: boolean,
 *   practice?: boolean }} fields
 */
export async function createMatch(fields) {
  if (creating) return;
  creating = true;
  try {
    if (!(await mayLeaveSeat())) return;
    const before = session.followed?.match.id ?? engagement()?.id;
    const { match } = await request({ type: "create", ...fields }, "state", (state) => state.match.id !== before);
    navigate(`m/${match.id}`);
  } catch (refusal) {
    toastRefusal(refusal);
  } finally {
    creating = false;
  }
}

/**
 * Asks which kind of invitation to make, and makes it. The question is fetched when it is first needed.
 * @param {import("../ui/options.js").Terms} terms
 */
export async function inviteFriend(terms) {
  const loaded = await loadPart(() => import("../views/invite/choose.js"));
  loaded?.chooseInvitation(terms);
}
