// Follows one match across reconnections, and sees the player's moves and offers through.

import { Emitter } from "../../lib/events.js";
import { send, server, session, whenOnline } from "../../net/connection.js";
import { isTemporary } from "../../net/refusal.js";
import { engagement, mayLeaveSeat } from "../../net/seat.js";
import { lagMs } from "../../net/socket.js";
import { navigate } from "../../shell/router.js";

/** @import { Match, OfferKind, Refusal, Side, State } from "../../net/wire" */

/**
 * A state, with the moment that its durations count from, on the clock of `performance.now`.
 * @typedef {State & { at: number }} Stamped
 */

/**
 * A move sent and not yet answered. One that is not `legal` was sent only to hear the reason.
 * @typedef {{ move: string, ply: number, board: string, legal: boolean, at: number }} Pending
 */

const retryMs = 1000;

/**
 * @param {Match} match
 * @returns {Side | undefined}
 */
export const ownSide = (match) =>
  /** @type {Side[]} */ (["white", "black"]).find(
    (side) => match[side].player && match[side].player.id === session.welcome?.player.id,
  );

/**
 * Takes back a seat that is the player's already, and otherwise only watches until `sit` is called.
 * A player who has a seat in another match is asked first, and goes back to that match if they would rather stay.
 *
 * The event `missing` says why the match cannot be opened, and `delayed` why it is being asked for again.
 * @param {string} id
 * @param {{ watchOnly: boolean, signal: AbortSignal }} options
 */
export function follow(id, { watchOnly, signal }) {
  /**
   * @type {Emitter<{ state: { before?: Stamped, now: Stamped }, change: void, refused: Refusal & { move?: string },
   *   declined: OfferKind, missing: Refusal, delayed: Refusal }>}
   */
  const events = new Emitter();
  /** @type {{ state?: Stamped, pending?: Pending }} */
  const live = {};
  /** @type {{ kind: OfferKind, ply: number } | undefined} */
  let asked;
  let wantsSeat = false;
  let seatRefused = false;
  let rejoining = false;
  /** @type {"unasked" | "asking" | "given"} The player's consent to leaving a seat in another match. */
  let consent = "unasked";

  /** @param {string} ownMatch */
  async function askToLeave(ownMatch) {
    consent = "asking";
    const agreed = await mayLeaveSeat();
    if (signal.aborted) return;
    if (!agreed) return navigate(`m/${ownMatch}`, { replace: true });
    consent = "given";
    attach();
  }

  function attach() {
    if (consent === "asking") return;
    const seat = engagement();
    if (seat && seat.id !== id && consent === "unasked") return void askToLeave(seat.id);
    // To watch the match that one is playing would be to leave its seat.
    wantsSeat ||= seat?.id === id;
    wantsSeat ||= !watchOnly && !seatRefused && !!session.welcome?.matches.includes(id);
    send({ type: wantsSeat ? "join" : "watch", match: id, ref: `attach ${id}` });
  }

  function sendMove() {
    const { pending } = live;
    if (pending) send({ type: "move", match: id, ply: pending.ply, move: pending.move, ref: `move ${pending.move}` });
  }

  /** @param {() => void} action */
  const later = (action) => setTimeout(() => signal.aborted || action(), retryMs);

  /** @param {State} state */
  function settleOffer({ you, match }) {
    if (!asked || (match.offer?.kind === asked.kind && match.offer.by === you)) return;
    const granted = asked.kind === "rematch" ? match.next : match.status === "over" || match.moves.length < asked.ply;
    if (!granted && !match.offer) events.emit("declined", asked.kind);
    asked = undefined;
  }

  /** @param {State} state */
  function onState(state) {
    const { you, match } = state;
    if (match.id !== id) return;
    if (!you && !watchOnly && !wantsSeat && !seatRefused && ownSide(match)) return sit();
    const before = live.state;
    live.state = { ...state, at: performance.now() - lagMs() };
    const { pending } = live;
    const stands = match.status === "playing" && match.moves.length === pending?.ply && match.board === pending.board;
    if (!stands) live.pending = undefined;
    // The ply makes a second sending harmless.
    if (rejoining) sendMove();
    rejoining = false;
    settleOffer(state);
    events.emit("state", { before, now: live.state });
    events.emit("change", undefined);
  }

  /** @param {Refusal} refusal */
  function onAttachRefused(refusal) {
    if (isTemporary(refusal)) {
      events.emit("delayed", refusal);
      return later(attach);
    }
    const { code, reason } = refusal;
    // Watching instead would cost the seat in the other match, and gain nothing.
    const busyElsewhere = reason === "in_match" && !live.state;
    if (!wantsSeat || busyElsewhere || code === "not_found" || reason === "damaged") {
      return events.emit("missing", refusal);
    }
    wantsSeat = false;
    seatRefused = true;
    // A full room speaks for itself.
    if (code !== "room_full") events.emit("refused", refusal);
    attach();
    events.emit("change", undefined);
  }

  /** @param {Refusal} refusal */
  function onError(refusal) {
    const { ref } = refusal;
    const move = live.pending?.move;
    if (ref === `attach ${id}`) return onAttachRefused(refusal);
    if (ref === `move ${move}`) {
      if (isTemporary(refusal)) return later(sendMove);
      live.pending = undefined;
      events.emit("refused", { ...refusal, move });
    } else if (ref === "command") {
      asked = undefined;
      events.emit("refused", refusal);
    }
    events.emit("change", undefined);
  }

  function sit() {
    wantsSeat = true;
    attach();
  }

  /**
   * @param {string} type
   * @param {OfferKind} [kind]
   */
  function command(type, kind) {
    const sent = send({ type, kind, match: id, ref: "command" });
    if (!sent) return events.emit("refused", { code: "offline", message: "" });
    asked = type === "offer" && kind ? { kind, ply: live.state?.match.moves.length ?? 0 } : undefined;
  }

  /**
   * @param {string} move
   * @param {boolean} legal
   */
  function play(move, legal) {
    if (!live.state || live.pending?.legal) return;
    const { moves, board } = live.state.match;
    live.pending = { move, ply: moves.length, board, legal, at: performance.now() };
    sendMove();
    events.emit("change", undefined);
  }

  server.on("state", onState, signal);
  server.on("error", onError, signal);
  server.on("watchers", () => events.emit("change", undefined), signal);
  whenOnline(() => {
    rejoining = true;
    attach();
  }, signal);
  // A sleeping device's timers stand still, so its clocks need setting when it wakes.
  document.addEventListener("visibilitychange", () => !document.hidden && live.state?.match.running && attach(), {
    signal,
  });
  // A player who looks at another view keeps the seat; a spectator stops counting.
  signal.addEventListener("abort", () => {
    const spectating = live.state && !live.state.you && !wantsSeat;
    if (spectating) send({ type: "leave", match: id });
  });

  /** Makes this tab another player, who is asked before taking a seat. */
  function forgetSeat() {
    wantsSeat = false;
  }

  return { id, watchOnly, live, events, sit, command, play, forgetSeat };
}

/** @typedef {ReturnType<typeof follow>} Following */
