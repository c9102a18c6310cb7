// Words for looking back: the review of a match, and a player's record.

import { game } from "./game.js";
import { either } from "./hint.js";

/** @import { Side } from "../net/wire" */
/** @import { Review, ReviewedMove } from "../views/learn/answers" */

const { sides } = game;

/** @param {ReviewedMove} move */
const mover = ({ side, standIn }) => (standIn ? `The AI, standing in for ${sides[side]},` : sides[side]);

/** @param {ReviewedMove} move */
const cost = ({ before, after }) =>
  after === "draw" ? "lets the win slip" : before === "win" ? "turns a win into a loss" : "loses";

export const review = {
  title: "Review",
  loading: "Opening the review…",
  pasted: "A pasted match",
  unfinished: { title: "This match is not over yet", help: "It can be reviewed once it ends.", go: "Go to the match" },
  /** @param {Review["result"]} [result] */
  result: (result) => {
    if (!result) return "The moves stop before the end.";
    if (result.reason === "unstated") return result.winner ? `${sides[result.winner]} won.` : "It was a draw.";
    return `${result.winner ? `${sides[result.winner]} won. ` : ""}${game.reason(result)}`;
  },

  strip: "Who stood to win",
  /** @param {Side} [side] */
  standing: (side) => (side ? `${sides[side]} can force a win.` : "Level: a draw with best play."),
  start: "The start",
  /** @type {(number: number, move: ReviewedMove) => string} */
  played: (number, { side, move }) => `Move ${number}: ${sides[side]} ${move}`,
  stoodIn: "The AI made this move, standing in.",
  turning: "The turning point",
  mistake: "A mistake is coming",
  /** @param {ReviewedMove} move */
  coming: (move) => `${mover(move)} plays ${move.move} here, which ${cost(move)}.`,
  /** @param {ReviewedMove} move */
  made: (move) => `This move ${cost(move)}.`,
  /** @param {ReviewedMove} move */
  better: ({ better, before }) => `${either(better)} would have ${before === "win" ? "won" : "held the draw"}.`,

  moments: "Where it turned",
  noMoments: "Neither side made a mistake.",
  /** @type {(number: number, move: ReviewedMove) => string} */
  moment: (number, move) => `Move ${number}: ${sides[move.side]}’s ${move.move} ${cost(move)}`,
  /** Beside a move that loses, and one that lets a win slip. */
  signs: { loss: "??", draw: "?", win: "" },

  tryFromHere: "Try from here",
  /** @param {Side} side */
  tryAs: (side) => `as ${sides[side]}, against the AI`,
  ended: "step back first",
  copyText: "Copy as text",
  copyLink: "Copy link",
  explore: "Explorer",

  form: {
    title: "Review a match",
    lead: "Paste or type the moves, and see where the match turned.",
    label: "Moves",
    example: "1. 1-0 8-1\n2. 0-8 1-0\n3. 8-1 7-8",
    help: "Write each move as from-to. The points are numbered clockwise from White’s first piece, and the centre is 0. Move numbers and a result are fine, and anything in brackets is skipped.",
    submit: "Review",
    useFits: "Review with those rules",
  },
};

export const record = {
  title: "My games",
  /** @param {string} name */
  who: (name) => `Played as ${name}.`,
  totals: { wins: "Won", draws: "Drawn", losses: "Lost" },
  past: "Past matches",
  paste: "Review a match from text",
  none: "No finished matches yet. They will be listed here, each with its review.",
  play: "Play now",
  more: "Show older matches",
  outcomes: { win: "Won", draw: "Drawn", loss: "Lost", none: "Not counted" },
  /** @param {string} name */
  against: (name) => `against ${name}`,
  oneDevice: "Two players on this device",
  nobody: "Nobody joined",
  stoodIn: "The AI moved for you, so it counts as a loss.",
  given: "Played on from a review.",
};
