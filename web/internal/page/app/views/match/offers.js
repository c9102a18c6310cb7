// Makes and answers offers, and tells everyone how each one ended.

import { other } from "../../lib/notation.js";
import { server } from "../../net/connection.js";
import { match as words } from "../../text/match.js";
import { toast } from "../../ui/toast.js";
import { nameOf } from "./seat.js";

/** @import { Match, OfferKind, State } from "../../net/wire" */
/** @import { Following } from "./follow.js" */

const text = words.offers;

/** @type {(before: Match, now: Match) => boolean} */
const wasTakenBack = (before, now) => now.moves.length < before.moves.length;

/**
 * The offer that has gone without being granted, replaced, or overtaken by the end of the match.
 * @param {Match} before
 * @param {Match} now
 */
function lapsedOffer(before, now) {
  const settled = now.next || now.status !== before.status || wasTakenBack(before, now);
  return now.offer || settled ? undefined : before.offer;
}

/**
 * @param {Following} following
 * @param {AbortSignal} signal
 */
export function createOffers({ command, events, live }, signal) {
  /** Whether the standing offer was declined or withdrawn from this page. A state does not say who ended an offer. */
  let endedHere = false;
  /** Whether the socket is new since the last state. A rematch offer goes with its maker's socket, unanswered. */
  let reconnected = false;
  /** @type {Map<OfferKind, number>} The ply at which each kind of offer from this player was last declined. */
  const declinedAt = new Map();
  /** @type {OfferKind | undefined} */
  let lastMade;

  /**
   * @param {State} before
   * @param {State} now
   */
  function report(before, { you, match }) {
    if (wasTakenBack(before.match, match)) toast(words.turn.takenBack);
    const offer = lapsedOffer(before.match, match);
    if (!offer) return;
    const moved = match.moves.length > before.match.moves.length;
    const own = offer.by === you;
    if (own && reconnected && offer.kind === "rematch") return;
    if (own && endedHere) toast(text.youWithdrew);
    else if (you && !own && !endedHere && !moved) toast(text.withdrawn[offer.kind](nameOf(match, offer.by)));
    else toast(text.declined[offer.kind]);
    if (own && !endedHere && !moved) declinedAt.set(offer.kind, match.moves.length);
  }

  events.on("state", ({ before, now }) => {
    if (before) report(before, now);
    if (now.match.offer?.kind !== before?.match.offer?.kind) endedHere = false;
    reconnected = false;
  });
  const onWelcome = () => {
    reconnected = true;
  };
  server.on("welcome", onWelcome, signal);
  // The AI answers at once, so an offer that it declines never shows in a state.
  events.on("declined", (kind) => {
    const { you, match } = /** @type {State} */ (live.state);
    if (you && you !== "both" && match[other(you)].ai) toast(text.declined[kind]);
  });
  events.on("refused", ({ reason }) => {
    endedHere = false;
    // After a reload, only the server remembers what was declined.
    if (reason === "declined" && lastMade && live.state) declinedAt.set(lastMade, live.state.match.moves.length);
  });

  return {
    /** @param {OfferKind} kind */
    make(kind) {
      lastMade = kind;
      command("offer", kind);
    },
    /** @param {OfferKind} kind */
    accept: (kind) => command("accept", kind),
    /** Declines the opponent's offer, or withdraws the player's own. */
    end() {
      endedHere = true;
      command("decline");
    },
    /**
     * An offer cannot be made while it stands. In a paired match, one that was declined must wait for a move.
     * @type {(state: State, kind: OfferKind) => boolean}
     */
    canMake({ you, match }, kind) {
      if (match.offer?.kind === kind && match.offer.by === you) return false;
      const paired = match.public || match.kind === "group";
      return !paired || declinedAt.get(kind) !== match.moves.length;
    },
  };
}

/** @typedef {ReturnType<typeof createOffers>} Offers */
