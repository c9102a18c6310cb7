// The count of puzzles solved. Each position counts once, and not if its answer was shown.

import { h, setText } from "../../lib/dom.js";
import { own } from "../../net/identity.js";
import { learn } from "../../text/learn.js";

/** @import { Puzzle } from "./answers" */
/** @typedef {"missed" | "shown" | "solved"} Fate */
/** @typedef {{ solved: number, run: number, fates: Record<string, Fate> }} Count */

/** The oldest puzzles are forgotten, and may count again. */
const mostRemembered = 3000;

/** @param {Puzzle} puzzle */
const keyOf = ({ board, turn }) => turn[0] + board;

/** @returns {Count} */
const read = () => ({ solved: 0, run: 0, fates: {}, ...own().get("puzzles") });

export function createTally() {
  const el = h("p", { class: "note" });
  const show = () => setText(el, learn.puzzles.tally(read().solved, read().run));

  /**
   * Records what became of a puzzle. If it can no longer count, returns why.
   * @param {Puzzle} puzzle
   * @param {Fate} fate
   */
  function record(puzzle, fate) {
    const count = read();
    const before = count.fates[keyOf(puzzle)];
    if (before === "shown" || before === "solved") return before;
    const fates = Object.entries({ ...count.fates, [keyOf(puzzle)]: fate }).slice(-mostRemembered);
    own().set("puzzles", {
      solved: count.solved + (fate === "solved" ? 1 : 0),
      run: fate === "solved" && !before ? count.run + 1 : 0,
      fates: Object.fromEntries(fates),
    });
    show();
    return undefined;
  }

  show();
  return { el, record };
}
