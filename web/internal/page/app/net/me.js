// The player's unfinished matches, and finished ones in which a rematch is on offer, wherever they are played.

import { Emitter } from "../lib/events.js";
import { send, server, session } from "./connection.js";
import { withRetry } from "./retry.js";
// Its listeners must run first, since they set `session.followed`.
import "./seat.js";

/** @import { MyMatch, State } from "./wire" */

/** @type {Emitter<{ change: void }>} */
export const me = new Emitter();

/** @type {MyMatch[]} Newest first. */
let matches = [];
/** @type {string | undefined} The id of the player whose matches they are. */
let owner;
/** @type {string | undefined} The id of the player whose list the subscription last brought. */
let listedFor;
/** When the followed match's state came, by `Date.now`. */
let followedAt = 0;

/** @returns {MyMatch[]} newest first, and none while the tab is changing its player */
export const myMatches = () => (owner === session.welcome?.player.id ? matches : []);

/** Whether the server has listed this player's matches yet. */
export const isListed = () => listedFor !== undefined && listedFor === session.welcome?.player.id;

/**
 * A state as the subscription would list it.
 * @param {State} state
 * @returns {MyMatch | undefined} undefined for a spectator's
 */
function summarise({ you, match }) {
  if (!you) return undefined;
  const { id, status, kind, group, previous, offer, slow } = match;
  const shared = { id, status, kind, group, previous, offer, slow, you };
  const playing = status === "playing";
  if (you === "both") return { ...shared, yourTurn: playing, opponentConnected: false };
  const rival = match[you === "white" ? "black" : "white"];
  return {
    ...shared,
    yourTurn: playing && match.turn === you,
    dueAt: slow && playing ? followedAt + (match[match.turn].clockMs ?? 0) : undefined,
    standIn: Boolean(match[you].ai),
    opponent: rival.player,
    opponentConnected: rival.connected,
    ai: rival.player ? undefined : rival.ai,
  };
}

/**
 * Keeps a list, corrected by the followed match's own state. The subscription may be 2 s behind that state.
 * @param {MyMatch[]} listed
 */
function update(listed) {
  const followed = session.followed && summarise(session.followed);
  const all = listed.map((match) => (match.id === followed?.id ? followed : match));
  if (followed && !all.includes(followed)) all.unshift(followed);
  /** @param {MyMatch} match */
  const rematchOnOffer = ({ id, offer }) => offer && !all.some(({ previous }) => previous === id);
  matches = all.filter((match) => match.status !== "over" || rematchOnOffer(match));
  me.emit("change", undefined);
}

const subscribe = withRetry("me", () => send({ type: "subscribe", topic: "me", ref: "me" }));

server.on("welcome", ({ player }) => {
  if (player.id !== owner) matches = [];
  owner = player.id;
  me.emit("change", undefined);
});
// A socket's messages are handled in order, so the subscription goes after the joins that a clock is waiting for.
server.on("ready", subscribe);
server.on("me", (message) => {
  for (const match of message.matches) if (match.slow) match.dueAt = Date.now() + (match.timeLeftMs ?? 0);
  listedFor = owner;
  update(message.matches);
});
server.on("state", () => {
  followedAt = Date.now();
  update(matches);
});
