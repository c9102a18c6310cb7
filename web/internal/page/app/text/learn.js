// Words for the tutorial, the puzzles and the explorer.

import { game } from "./game.js";
import { either } from "./hint.js";

/** @import { Side } from "../net/wire" */

const { sides } = game;

/** @param {number} n */
const moves = (n) => (n === 1 ? "1 move" : `${n} moves`);

/**
 * `nudge` follows a refused move, and `miss` a legal move that was not the one wanted.
 * @type {Record<string, { title: string, task: string, nudge: string, miss?: string, praise: string, lesson: string }>}
 */
const lessons = {
  slide: {
    title: "Slide to the gap",
    task: "You are White. Tap the glowing piece to slide it to the empty point.",
    nudge: "Tap the glowing one.",
    praise: "That’s a move!",
    lesson: "There is always one gap. A piece next to it can slide in. Nothing jumps, and nothing is captured.",
  },
  out: {
    title: "Out of the centre",
    task: "The centre is the pūtahi. It joins every point. Slide your piece out of it.",
    nudge: "Tap the piece in the middle.",
    miss: "That move is allowed too. This time, move the piece in the middle.",
    praise: "Well done!",
    lesson: "From the centre, a piece can always reach the gap.",
  },
  centre: {
    title: "The centre rule",
    task: "Only a piece next to the other colour may go into the centre. Try piece 2, then find one that may.",
    nudge: "Find one beside a black piece.",
    praise: "That one may!",
    lesson: "It stood next to a black piece. Pieces 2 and 3 had only white neighbours, so they had to wait.",
  },
  block: {
    title: "Block to win",
    task: "A player who cannot move loses. Find the move that leaves no black piece next to the gap.",
    nudge: "Try a glowing piece.",
    miss: "Black can still move. Keep your piece in the centre, and try the other one.",
    praise: "You won!",
    lesson: "Black cannot reach the gap: you hold the centre and the points on both sides of it.",
  },
  safe: {
    title: "Don’t get blocked",
    task: "Black wants to do the same to you. One of your two moves is a trap. Find the safe one.",
    nudge: "Try a glowing piece.",
    miss: "Black blocked you! Four pieces in a row are easy to trap. Try the other move.",
    praise: "You are ready to play!",
    lesson: "That was the safe move. One last rule: if nobody is blocked after 25 moves each, it is a draw.",
  },
};

export const learn = {
  failed: "That did not load",
  notThatOne: "Not that one",
  copyLink: "Copy link",
  toExplorer: "Open in the explorer",
  /** @param {Side} side */
  blocked: (side) => `${sides[side]} is blocked and cannot move.`,

  tutorial: {
    title: "Learn to play",
    /** @type {(step: number, of: number) => string} */
    step: (step, of) => `Step ${step} of ${of}`,
    back: "Back",
    skip: "Skip",
    next: "Next",
    notYet: "Not quite",
    play: "Play the AI",
    puzzles: "Try a puzzle",
    lessons,
  },

  puzzles: {
    title: "Puzzles",
    kind: "Kind of puzzle",
    kinds: { win1: "Win in 1", win2: "Win in 2", win3: "Win in 3", winMore: "Win in 4 or more", safe: "Stay safe" },
    anyBoard: "Any",
    /** @type {(asked: number, given: number) => string} */
    otherBoard: (asked, given) => `There are none of this kind on ${asked} points, so this one is on ${given}.`,
    /** @type {(solved: number, run: number) => string} */
    tally: (solved, run) => (run > 1 ? `${solved} solved · ${run} in a row` : solved ? `${solved} solved` : ""),
    /** @param {number} n */
    winIn: (n) => `Win in ${moves(n)}`,
    /** @param {Side} side */
    winTask: (side) => `You are ${sides[side]}. Leave the other side with no move.`,
    findSafe: "Find the only safe move",
    /** @param {Side} side */
    safeTask: (side) => `You are ${sides[side]}. Any other move loses.`,
    reveal: "Show me",
    /** @param {string[]} best */
    revealed: (best) => `Follow the arrow: play ${either(best)}.`,
    skip: "Skip",
    next: "Next puzzle",
    right: "Good move!",
    slower: "That still wins, though there was a quicker way.",
    /** @type {(side: Side, move: string) => string} */
    goOn: (side, move) => `Good move! ${sides[side]} answered ${move}. Keep going.`,
    solved: "Solved!",
    uncounted: { shown: "You saw the answer, so it is not counted.", solved: "You have solved this one before." },
    held: "That was the only move that does not lose.",
    /** @param {string} move */
    loses: (move) => `${move} loses`,
    /** @param {string} move */
    slips: (move) => `${move} lets the win slip`,
    /** @param {Side} side */
    watch: (side) => `Watch what ${sides[side]} does.`,
    /** @type {(line: string[], side: Side) => string} */
    punished: (line, side) => `After ${line.join(", ")}, ${sides[side]} is blocked.`,
    /** @type {(side: Side, move: string) => string} */
    escaped: (side, move) => `${sides[side]} gets away with ${move}, and can hold a draw.`,
  },

  explorer: {
    title: "Explorer",
    badLink: "That link holds no position that can be played, so this is the start.",
    /** @param {Side} side */
    toMove: (side) => `${sides[side]} to move`,
    level: "A draw, if both sides play their best.",
    /** @type {(side: Side, n: number) => string} */
    winning: (side, n) => `${sides[side]} can force a win in ${moves(n)}.`,
    /** @param {Side} side */
    won: (side) => `${sides[side]} has won`,
    choices: "What each move leads to",
    /** @type {Record<string, (n: number) => string>} */
    values: { win: (n) => `Wins in ${n}`, draw: () => "Draws", loss: (n) => `Loses in ${n}` },
    restart: "Start again",
    setUp: "Set up a position",
    arrange: "Arrange the pieces",
    arrangeHelp: "Tap any piece to put it in the gap. No rules apply until you are done.",
    done: "Done",
    turn: "Side to move",
    centre: "The centre rule",
    inForce: { always: "The centre rule applies", opening: "The centre rule is over" },
    centres: { always: "Applies", opening: "Is over" },
    small: "Values leave out the move limit and repetition. “In\u00a02” counts the winner’s own moves.",
  },
};
