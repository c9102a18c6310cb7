// Words in and around a match.

import { moveNumber } from "../lib/notation.js";
import { game } from "./game.js";

/** @import { OfferKind, Side } from "../net/wire" */

/** @param {number} n */
const moves = (n) => (n === 1 ? "1 move" : `${n} moves`);

export const match = {
  title: "Match",
  opening: "Opening the match…",
  notFound: { title: "There is no such match", help: "The code may be mistyped, or the match too old to be kept." },

  seat: {
    you: "You",
    /** @param {Side} side */
    youAre: (side) => `You are ${game.sides[side]}`,
    bot: "Bot",
    away: "Away",
    standIn: "AI is playing",
    clock: "Clock: ",
    stopped: "Stopped",
    wins: "Wins in this series: ",
  },

  turn: {
    yours: "Your turn",
    /** @param {Side} side */
    of: (side) => `${game.sides[side]}’s turn`,
    thinking: "The AI is thinking",
    paused: "Paused until a player returns",
    how: "Tap a glowing piece.",
    notYours: "Wait for your turn.",
    watching: "You are watching this match.",
    /** @param {number} n */
    left: (n) => `${moves(n)} until a draw`,
    /** @param {number} seconds */
    firstMove: (seconds) => `Called off unless a move comes in ${seconds} s`,
    /** @type {(ply: number, of: number) => string} */
    past: (ply, of) =>
      ply ? `Looking back at move ${moveNumber(ply - 1)} of ${moveNumber(of - 1)}` : "Looking back at the start",
    back: "Back to now",
    /** @param {number} seconds */
    hurry: (seconds) => `${seconds} seconds left.`,
    /** @param {Side} side */
    begun: (side) => `The match has begun. You are ${game.sides[side]}.`,
    takenBack: "The move was taken back.",
  },

  actions: {
    takeback: "Take back",
    draw: "Draw",
    resign: "Resign",
    mute: "Mute",
    resignTitle: "Resign this match?",
    /** @param {Side} winner */
    resignHelp: (winner) => `${game.sides[winner]} will win.`,
    drawTitle: "End in a draw?",
    drawHelp: "Nobody will win.",
    keepPlaying: "Keep playing",
  },

  offers: {
    /** @type {Record<OfferKind, (name: string) => string>} */
    theirs: {
      draw: (name) => `${name} offers a draw.`,
      takeback: (name) => `${name} asks to take back a move.`,
      rematch: (name) => `${name} wants a rematch.`,
    },
    mine: {
      draw: "You offered a draw.",
      takeback: "You asked to take back your move.",
      rematch: "You asked for a rematch.",
    },
    /** @type {Record<OfferKind, (name: string) => string>} */
    withdrawn: {
      draw: (name) => `${name} withdrew the offer of a draw.`,
      takeback: (name) => `${name} no longer asks to take back a move.`,
      rematch: (name) => `${name} no longer asks for a rematch.`,
    },
    youWithdrew: "You withdrew your offer.",
    withdraw: "Withdraw",
    declined: { draw: "No draw: play on.", takeback: "The move stands.", rematch: "No rematch this time." },
    accept: "Accept",
    decline: "No thanks",
  },

  absence: {
    /** @param {string} name */
    dropped: (name) => `${name} has lost the connection.`,
    /** @param {number} seconds */
    takeoverIn: (seconds) => `The AI stands in after ${seconds} s.`,
    /** @param {number} seconds */
    claimIn: (seconds) => `You can claim the win in ${seconds} s.`,
    /** @param {string} name */
    standIn: (name) => `${name} has gone, so the AI is playing in their place.`,
    /** @param {string} name */
    gone: (name) => `${name} has gone.`,
    /** @param {string} name */
    returned: (name) => `${name} is back.`,
    playOn: "Play on",
    claim: "Claim the win",
    forYou: "The AI is playing in your place.",
    takeSeat: "Take my seat back",
    /** @param {number} n */
    missed: (n) => `While you were away, the AI made ${moves(n)} for you. Your record counts this match as a loss.`,
    ok: "OK",
  },

  lobby: {
    invite: "Invite a friend",
    inviteHelp: "The match starts when your friend joins.",
    /** @param {string} name */
    invitedBy: (name) => `${name} invites you to play`,
    /** @param {Side} side */
    join: (side) => `Join as ${game.sides[side]}`,
    name: "Your name (if you like)",
    /** @param {string} name */
    waitingFor: (name) => `Waiting for ${name}`,
    waitingHelp: "The match starts as soon as both players have it open.",
    notBegun: "This match has not begun",
    someoneElse: "Play as someone else in this tab",
    callOff: "Cancel the invitation",
    full: "Both seats are taken.",
    watch: "Watch the match",
  },

  ending: {
    won: "You won!",
    /** @param {string} name */
    wins: (name) => `${name} won`,
    draw: "A draw",
    none: "No result",
    rematch: "Rematch",
    acceptRematch: "Accept the rematch",
    toRematch: "Go to the rematch",
    another: "New opponent",
    review: "Review",
    toGroup: "Back to the group",
    home: "Front page",
  },

  facts: {
    /** @param {number} n */
    watching: (n) => `${n} watching`,
    /** @param {number} n */
    draws: (n) => `${n === 1 ? "1 draw" : `${n} draws`} in this series`,
    rules: "All the rules",
    madeUpNames: "In a match between strangers, names are made up, so that nobody learns who you are.",
    copyWatch: "Copy watch-only link",
  },
};
