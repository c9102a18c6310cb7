// The match that the socket follows.

import { server, session } from "./connection.js";

/** @import { State } from "./wire" */

/** The match in which another person waits on this socket. To follow any other is to leave its seat. */
export function engagement() {
  const { you, match } = session.followed ?? {};
  return match?.status === "playing" && you && you !== "both" && match.kind !== "ai"
    ? { id: match.id, mine: you === match.turn }
    : undefined;
}

/**
 * Keeps the welcome's list of unfinished matches true.
 * @param {State} state
 */
function track(state) {
  if (state.match.id !== session.followed?.match.id) session.watchers = 0;
  session.followed = state;
  if (!state.you || !session.welcome) return;
  const { id, status } = state.match;
  const others = session.welcome.matches.filter((other) => other !== id);
  session.welcome.matches = status === "over" ? others : [id, ...others];
}

server.on("state", track);
server.on("watchers", ({ count }) => {
  session.watchers = count;
});
server.on("welcome", () => {
  session.watchers = 0;
});
server.on("left", () => {
  session.followed = undefined;
});
