// Where a member stands: what they are waiting for, and how they have done.

import { currentSeek } from "../../net/seek.js";
import { group as words } from "../../text/group.js";

/** @import { Group, Member } from "../../net/wire" */

/**
 * `waiting` and `playing` belong to Swiss events.
 * @typedef {{ name: keyof typeof text.stages | "waiting" | "playing", title: string, detail: string }} Stage
 */

const text = words.member;
/** Pairing takes less than this when anyone is free. */
const spareAfterMs = 2000;

/** @type {(name: keyof typeof text.stages) => Stage} */
const plain = (name) => ({ name, ...text.stages[name] });

/** @type {(group: Group, member?: Member) => Stage} */
export function swissStage({ status, round, rounds = 0, final }, member) {
  const { swiss } = text;
  const { opponent, playing, bye } = member ?? {};
  const title = words.round(round, rounds);
  if (playing && opponent) return { name: "playing", title, detail: swiss.playing(opponent) };
  if (status === "ended") return plain("ended");
  if (final) return { name: "ended", ...swiss.over };
  if (round === 0) return { name: "waiting", ...swiss.first };
  const news = opponent ? swiss.played(opponent) : bye ? swiss.bye : swiss.sittingOut;
  return { name: "waiting", title, detail: `${news} ${round === rounds ? swiss.last : swiss.next}` };
}

/**
 * @param {Group} group one without rounds
 * @param {number} openedAt when play last started, on the clock of `performance.now`
 * @returns {Stage}
 */
export function queueStage({ id, status }, openedAt) {
  const wish = currentSeek();
  if (status === "ended") return plain(status);
  if (!wish || wish.group !== id) return plain("resting");
  if (status === "paused") return plain(status);
  return plain(performance.now() - Math.max(wish.since, openedAt) > spareAfterMs ? "spare" : "seeking");
}

/**
 * @param {Group} group
 * @param {Member} [member]
 * @returns {string} "" if there is nothing to tell yet, or the host has hidden it
 */
export function scoreOf({ rounds, round, final, members }, member) {
  if (!member?.place) return "";
  const { wins, draws, losses, place, points } = member;
  if (!rounds) return wins + draws + losses > 0 ? text.score(wins, draws, losses) : "";
  if (round === 0 || members.every((other) => other.points === 0)) return "";
  const shared = members.some((other) => other !== member && other.place === place);
  return text.swiss.place({ place, shared, of: members.length, points, final });
}
