// What is said of a group and its matches, on every screen that shows one.

import { spellCode } from "../../lib/code.js";
import { game } from "../../text/game.js";
import { group as words } from "../../text/group.js";
import { result as counted } from "../../text/result.js";

/** @import { FinishedMatch, Group, Side } from "../../net/wire" */

const text = words.wall;
/** @type {Side[]} */
const sides = ["white", "black"];

/**
 * A watcher is not told the code.
 * @param {{ id?: string, title?: string }} group
 */
export const titleOf = ({ id, title }) => title || (id ? words.title(spellCode(id)) : words.untitled);

/** @param {Group} group */
export const hasResults = ({ members }) =>
  members.some(({ wins, draws, losses, points }) => wins + draws + losses + points > 0);

/** @param {Group} group */
export const hasBegun = (group) =>
  group.round > 0 || Boolean(group.matches?.length || group.finished?.length) || hasResults(group);

/**
 * Only the host of a Swiss event is told who is present.
 * @param {Group} group
 */
export const absentees = ({ id, rounds, final, members, matches }) =>
  id && matches && rounds && !final ? members.filter(({ present, playing }) => !present && !playing) : [];

/** @param {Group} group */
export function statusOf(group) {
  const { status, rounds, round, final, matches = [] } = group;
  if (status === "ended") return words.statuses.ended;
  if (final) return words.statuses.final;
  if (rounds && round > 0) return (matches.length > 0 ? words.round : words.afterRound)(round, rounds);
  return status === "paused" && !hasBegun(group) ? text.notStarted : words.statuses[status];
}

/**
 * What the room needs to know at a glance.
 * @param {Group} group
 */
export function headcount(group) {
  const { id, status, rounds, members, matches = [] } = group;
  const idle = id && !rounds && status !== "ended" ? members.filter((m) => !m.playing && !m.seeking).length : 0;
  const away = absentees(group).length;
  const moreToCome = status === "open" && !rounds;
  return [
    words.people(members.length),
    matches.length > 0 && (moreToCome ? text.live : text.finishing)(matches.length),
    idle > 0 && text.idle(idle),
    away > 0 && text.away(away),
  ].filter(Boolean);
}

/** @param {FinishedMatch} match */
const losersOf = (match) => sides.filter((side) => match[`${side}Outcome`] === "loss");

/**
 * How the standings counted a match.
 * @param {FinishedMatch} match
 */
export function verdictOf(match) {
  const { winner } = match.result;
  const losers = losersOf(match);
  if (winner) return counted.won(match[winner]);
  if (losers.length === 2) return counted.bothLost;
  if (losers.length === 1) return counted.lost(match[losers[0]]);
  return match.whiteOutcome === "draw" ? counted.drawn : counted.none;
}

/**
 * Why they counted it so.
 * @param {FinishedMatch} match
 */
export function reasonOf(match) {
  const { result, standIn } = match;
  if (standIn) return counted.stoodIn((standIn === "both" ? sides : [standIn]).map((side) => match[side]));
  const [loser] = losersOf(match);
  return result.reason === "forfeit" && loser ? counted.forfeited(match[loser]) : game.reason(result);
}
