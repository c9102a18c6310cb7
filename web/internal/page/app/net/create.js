import { navigate } from "../shell/router.js";
import { toastRefusal } from "../ui/toast.js";
import { request, session } from "./connection.js";

/** @import { Clock, Level, Rules } from "./wire" */

let creating = false;

/**
 * Creates a private match and opens it, or says why not. A double tap makes one match.
 * @param {{ rules?: Partial<Rules>, clock?: Clock, side?: string, ai?: Level, moves?: string[] }} fields
 */
export async function createMatch(fields) {
  if (creating) return;
  creating = true;
  const before = session.followed?.match.id;
  try {
    const { match } = await request({ type: "create", ...fields }, "state", (state) => state.match.id !== before);
    navigate(`m/${match.id}`);
  } catch (refusal) {
    toastRefusal(refusal);
  } finally {
    creating = false;
  }
}
