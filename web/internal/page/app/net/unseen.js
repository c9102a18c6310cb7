// Slow matches whose end the player has not seen. `me` drops a match once it is over, so the browser remembers them.

import { session } from "./connection.js";
import { own } from "./identity.js";
import { isListed, me, myMatches } from "./me.js";

/** The oldest are forgotten first. */
const mostRemembered = 200;

/** @returns {string[]} */
const remembered = () => [own().get("slowMatches") ?? []].flat();

function rememberUnfinished() {
  // The tab may have become another player, whose welcome is still to come.
  if (own().get("id") !== session.welcome?.player.id) return;
  const unfinished = myMatches().filter(({ slow, status }) => slow && status !== "over");
  if (unfinished.length === 0) return;
  const known = remembered();
  const added = unfinished.map(({ id }) => id).filter((id) => !known.includes(id));
  if (added.length > 0) own().set("slowMatches", [...known, ...added].slice(-mostRemembered));
}

/** The ids of remembered matches that are not listed as unfinished. */
export function maybeEnded() {
  if (!isListed()) return [];
  const unfinished = myMatches().filter(({ status }) => status !== "over");
  return remembered().filter((id) => !unfinished.some((match) => match.id === id));
}

/** @param {string} id a match whose end has been seen, or has nothing to tell */
export function markSeen(id) {
  const known = remembered();
  const rest = known.filter((other) => other !== id);
  if (rest.length < known.length) own().set("slowMatches", rest);
}

me.on("change", rememberUnfinished);
rememberUnfinished();
