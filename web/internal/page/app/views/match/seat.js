// A player's strip: piece, name, series score and clock.

import { h, region, setText } from "../../lib/dom.js";
import { game } from "../../text/game.js";
import { match as words } from "../../text/match.js";
import { pieceIcon } from "../../ui/board/draw.js";
import { formatClock, readsInWords } from "./clock.js";
import { createPaceBar, isPaced, lowMoveMs } from "./pace.js";

/** @import { Match, Side, State } from "../../net/wire" */

const text = words.seat;
export const lowClockMs = 10_000;

/**
 * @param {Match} match
 * @param {Side} side
 */
const seriesWins = ({ score, result }, side) => score && score[side] + (result?.winner === side ? 1 : 0);

/**
 * What to call a side: on one device, both have the same player.
 * @param {Match} match
 * @param {Side} side
 */
export const nameOf = (match, side) =>
  match.white.player && match.white.player.id === match.black.player?.id
    ? game.sides[side]
    : game.seatName(match[side]);

/** @param {"far" | "near"} where */
export function createSeat(where) {
  const who = h("div", { class: "seat-who" });
  const time = h("span");
  const clock = h("div", { class: "seat-clock", role: "timer" }, h("span", { class: "unseen" }, text.clock), time);
  const stoppedTag = h("span", { class: "tag" });
  const pace = createPaceBar();
  const el = h("div", { class: `seat ${where}` }, who, stoppedTag, clock, pace.el);
  const showWho = region(who);

  /**
   * @param {State} state
   * @param {Side} side
   * @param {{ toMove: boolean, ms?: number, stopped: boolean }} now `stopped` is for a clock that an outage has stopped
   */
  function show({ you, match }, side, { toMove, ms, stopped }) {
    const { player, ai, connected } = match[side];
    const name = nameOf(match, side);
    const role = you === side ? text.youAre(side) : name !== game.sides[side] && game.sides[side];
    // After the end it matters only to someone who might wait for a rematch.
    const away = player && !match.slow && !connected && (match.status !== "over" || (you && !match.next));
    const tags = [player?.bot && text.bot, player && ai ? text.standIn : away && text.away];
    const wins = seriesWins(match, side);
    showWho([side, name, role, tags, wins], () => [
      pieceIcon(side),
      h(
        "div",
        { class: "seat-words" },
        h("bdi", { class: "seat-name" }, name),
        h(
          "span",
          { class: "note" },
          role,
          tags.map((tag) => tag && h("span", { class: "tag" }, tag)),
        ),
      ),
      wins !== undefined &&
        h("span", { class: "seat-wins", title: text.wins + wins }, h("span", { class: "unseen" }, text.wins), wins),
    ]);
    el.classList.toggle("to-move", toMove);
    stoppedTag.hidden = !stopped;
    setText(stoppedTag, stopped ? text.stopped : "");
    clock.classList.toggle("stopped", stopped);
    clock.hidden = ms === undefined;
    clock.classList.toggle("low", ms !== undefined && ms < (isPaced(match) ? lowMoveMs : lowClockMs));
    el.classList.toggle("paced", isPaced(match));
    pace.show(match, ms);
    const inWords = ms !== undefined && readsInWords(match, ms);
    clock.classList.toggle("in-words", inWords);
    setText(time, inWords ? game.span(ms) : formatClock(ms ?? 0));
  }

  return { el, show };
}
