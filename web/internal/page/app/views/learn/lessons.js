// The tutorial's positions. The learner is White, and the server says which moves are legal.

/** @import { Position } from "../../ui/board/picture.js" */
/** @import { Choice } from "./answers" */

/**
 * `passes` picks out the moves that the lesson is after.
 * @type {({ name: "slide" | "out" | "centre" | "block" | "safe", passes: (choice: Choice) => boolean } & Position)[]}
 */
export const lessons = [
  { name: "slide", board: "bwwww.bbb", arrows: [{ move: "4-5", tone: "hint" }], passes: () => true },
  { name: "out", board: "wbw.bwbwb", passes: ({ move }) => move.startsWith("0-") },
  { name: "centre", board: ".wwwwbbbb", passes: () => true },
  { name: "block", board: "wwww.bbbb", passes: ({ distance }) => distance === 1 },
  { name: "safe", board: "b.wwwbbbw", passes: ({ value }) => value !== "loss" },
];
