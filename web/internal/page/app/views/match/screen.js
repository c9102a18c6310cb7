// Puts a match's parts together, and redraws them as it changes and as time passes.

import { every, h, region, setText } from "../../lib/dom.js";
import { other } from "../../lib/notation.js";
import { session } from "../../net/connection.js";
import { setTitle } from "../../shell/router.js";
import { game } from "../../text/game.js";
import { match as text } from "../../text/match.js";
import { pieceIcon } from "../../ui/board/draw.js";
import { play as sound } from "../../ui/sound.js";
import { announce } from "../../ui/toast.js";
import { endingActions, hasOwnMove, openOffers, playingActions } from "./actions.js";
import { clockLeft } from "./clock.js";
import { comment } from "./commentary.js";
import { overruled } from "./counted.js";
import { createFacts } from "./facts.js";
import { fullRoom, lobby, openSide } from "./lobby.js";
import { createOffers } from "./offers.js";
import { watchOutage } from "./outage.js";
import { createTicker, isPaced } from "./pace.js";
import { createPlay } from "./play.js";
import { watchPresence } from "./presence.js";
import { createPrompts } from "./prompts.js";
import { createReactions } from "./reactions.js";
import { createSeat, lowClockMs, nameOf } from "./seat.js";
import { createSlowPanel } from "./slow.js";
import { createSpectatorNotes } from "./spectator.js";
import { headline, isOwnTurn, subline } from "./status.js";

/** @import { Side } from "../../net/wire" */
/** @import { Following, Stamped } from "./follow.js" */

const tickMs = 100;

/**
 * @param {Following} following
 * @param {{ signal: AbortSignal, extra?: HTMLElement, onWatch?: () => void }} options
 *   `extra` goes in the panel; `onWatch` is called when someone without a seat chooses to watch
 */
export function createScreen(following, { signal, extra, onWatch }) {
  const { live, events } = following;
  const spectator = createSpectatorNotes(following);
  const play = createPlay(following, spectator.notes, signal);
  const seats = { far: createSeat("far"), near: createSeat("near") };
  const offers = createOffers(following, signal);
  const withoutBriefAbsence = watchPresence(following, signal);
  const stoppedByOutage = watchOutage(following, signal);
  const prompts = createPrompts(following, offers, play.board.focus);
  const slow = createSlowPanel(following, play, signal);
  const facts = createFacts(following.id);
  const reactions = createReactions(following, (side) => (side === nearSide ? seats.near : seats.far).el, signal);
  const title = h("h1", { class: "unseen" });
  const [piece, lead, detail] = [h("span"), h("h2"), h("p")];
  const tip = h("p", { class: "standing-tip" }, text.turn.how);
  const status = h("div", { class: "standing" }, piece, h("div", {}, lead, tip, detail));
  const actions = h("div", { class: "row even actions" });
  const door = h("div", { class: "card stack lobby" });
  const panel = h(
    "div",
    { class: "match-panel", "data-shifts": true },
    slow.question,
    status,
    spectator.el,
    prompts.el,
    slow.el,
    actions,
    reactions,
    extra,
    play.list.el,
  );
  const boardBox = h("div", { class: "match-board" }, play.board.el);
  const el = h("div", { class: "page match" }, title, door, seats.far.el, boardBox, seats.near.el, panel, facts.el);
  const [showPiece, showActions, showDoor] = [piece, actions, door].map((part) =>
    region(part, () => queueMicrotask(play.board.focus)),
  );
  let watching = following.watchOnly;
  const tick = createTicker();
  let hurried = false;
  /** @type {Side} */
  let nearSide = "white";
  /** The length of the line once the last move played here is in it. */
  let ownPly = -1;

  function watch() {
    watching = true;
    onWatch?.();
    draw();
  }

  /** @param {Stamped} state */
  function drawDoor(state) {
    const { you, match } = state;
    const open = openSide(match);
    const full = !you && !watching && !open && !match.public && match.kind !== "group" && match.status !== "over";
    const shut = full || match.status === "waiting";
    showDoor(
      [shut, full, shut && [you, open, match.slow]],
      () => shut && (full ? fullRoom(match, watch) : lobby(state, following)),
    );
    if (match.status === "over") watching = true;
    el.dataset.stage = shut ? "door" : match.status;
    return shut;
  }

  /**
   * @param {Stamped} state
   * @param {number | undefined} ms on the clock of the side to move
   */
  function hurry(state, ms) {
    const running = isOwnTurn(state) && state.match.running;
    if (isPaced(state.match)) tick(running ? ms : undefined);
    if (ms === undefined || !running) return;
    // Such a clock starts low at every turn, so it ticks instead of warning.
    if (isPaced(state.match) && (state.match.clock?.perMoveMs ?? 0) <= lowClockMs) return;
    if (ms < lowClockMs && !hurried) {
      sound("hurry");
      announce(text.turn.hurry(Math.ceil(ms / 1000)));
    }
    hurried = ms < lowClockMs;
  }

  function draw() {
    if (!live.state) return;
    const frozen = stoppedByOutage(live.state);
    const state = withoutBriefAbsence(frozen ?? live.state);
    const { you, match } = state;
    /** @type {Side} */
    const near = you === "black" || (!you && !watching && openSide(match) === "black") ? "black" : "white";
    nearSide = near;
    const { sent, staged, turn, played, remark } = play.show(state, near);
    if (sent) ownPly = played;
    const shut = drawDoor(state);
    const delivered = session.status === "online" && !frozen ? sent : undefined;
    for (const [seat, side] of /** @type {const} */ ([
      [seats.near, near],
      [seats.far, other(near)],
    ])) {
      seat.show(state, side, {
        toMove: match.status === "playing" && turn === side,
        ms: clockLeft(state, side, delivered),
        stopped: frozen !== undefined && match.running === side,
      });
    }
    hurry(state, clockLeft(state, match.turn, delivered));

    const mine = isOwnTurn(state, turn);
    const winner = overruled(match) ? undefined : match.result?.winner;
    const won = !!winner && (you === "both" || you === winner);
    const shown = match.result ? winner : turn;
    showPiece(shown, () => shown && pieceIcon(shown));
    setText(lead, headline(state, turn));
    setText(detail, remark ?? subline(state, played));
    tip.hidden = !mine || hasOwnMove(state) || (sent ?? staged) !== undefined || remark !== undefined;
    status.dataset.mood = remark ? "remark" : mine || won ? "bright" : "plain";
    boardBox.classList.toggle("won", won);
    prompts.show(state);
    slow.show(state, staged);
    showActions([you, match.status, match.next, openOffers(state, offers)], () => {
      if (!match.result) return playingActions(state, following, offers, play.hint);
      if (you) requestAnimationFrame(() => reveal(actions));
      return endingActions(state, offers);
    });
    facts.show(match, session.watchers);

    const versus = game.versus(nameOf(match, "white"), nameOf(match, "black"));
    setText(title, versus);
    setTitle(shut ? text.title : mine || match.result ? lead.textContent : versus);
  }

  events.on("state", (change) => comment(change, change.now.match.moves.length === ownPly));
  events.on("change", draw);
  every(tickMs, () => live.state?.match.status === "playing" && ticking(live.state) && draw(), signal);
  return el;
}

/**
 * On a short screen, what follows a match would be out of sight: a rematch, its offer, the way back to a group.
 * @param {HTMLElement} el
 */
function reveal(el) {
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
  el.scrollIntoView({ block: "nearest", behavior });
}

/** @param {Stamped} state */
const ticking = ({ match }) =>
  match.running || match.firstMoveInMs !== undefined || !match.white.connected || !match.black.connected;
