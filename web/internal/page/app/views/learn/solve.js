// One puzzle, from its first move to its solution or its refutation.

import { other } from "../../lib/notation.js";
import { common } from "../../text/common.js";
import { learn } from "../../text/learn.js";
import { explain } from "../../text/refusals.js";
import { play as sound } from "../../ui/sound.js";
import { action } from "./desk.js";
import { winnersMoves } from "./solver.js";

/** @import { Analysis, Choice, Puzzle } from "./answers" */
/** @import { Setting, Stage } from "./stage.js" */
/** @import { Fate } from "./tally.js" */

const text = learn.puzzles;

/**
 * `record` hears of a wrong move, a look at the answer or the solution, and says why a solution is not counted.
 * @param {Stage} stage
 * @param {Puzzle} puzzle
 * @param {{ record: (fate: Fate) => "shown" | "solved" | undefined, onNext: () => void }} handlers
 */
export function solve(stage, puzzle, { record, onNext }) {
  const { coach, offer } = stage;
  const side = puzzle.turn;
  const rival = other(side);
  const skip = () => action("next", text.skip, onNext);

  /** @type {(setting: Setting, praise?: string) => void} */
  const resume = (setting, praise) => stage.run(() => ask(setting, praise));

  /** @type {(setting: Setting, praise?: string) => Promise<void>} */
  async function ask(setting, praise) {
    const now = await stage.set(setting);
    const title = now.value === "win" ? text.winIn(winnersMoves(now)) : text.findSafe;
    const task = now.value === "win" ? text.winTask(side) : text.safeTask(side);
    const shown = setting.arrows?.map(({ move }) => move);
    coach.say({ title, detail: shown ? text.revealed(shown) : (praise ?? task), mood: "task", side });
    offer(!shown && action("bulb", text.reveal, () => reveal(setting, now)), skip());

    const choice = await stage.choose(now, (reason) =>
      coach.say({ title, detail: explain({ reason }), mood: "remark" }),
    );
    const after = await stage.play(choice);
    if (choice.value !== now.value) return refute(setting, choice, after);
    if (now.value !== "win" || after.moves.length === 0) return finish(now.value === "win");
    const quickest = choice.distance === now.distance;
    coach.say({ title: text.right, detail: quickest ? "" : text.slower, mood: "good" });
    offer(skip());
    await stage.reply(after);
    resume(stage.setting(), text.goOn(rival, after.moves[0].move));
  }

  /** @type {(setting: Setting, now: Analysis) => void} */
  function reveal(setting, now) {
    record("shown");
    const best = now.moves.filter(({ value, distance }) => value === now.value && distance === now.distance);
    resume({ ...setting, arrows: best.map(({ move }) => ({ move, tone: "hint" })) });
  }

  /**
   * Plays a loss out to the block, or shows the one move that escapes.
   * @type {(setting: Setting, wrong: Choice, after: Analysis) => Promise<void>}
   */
  async function refute(setting, wrong, after) {
    record("missed");
    sound("refuse");
    const loses = wrong.value === "loss";
    const title = loses ? text.loses(wrong.move) : text.slips(wrong.move);
    coach.say({ title, detail: text.watch(rival), mood: "bad" });
    offer(
      action("undo", common.tryAgain, () => resume(setting), "primary"),
      skip(),
    );
    const line = [];
    let now = after;
    do {
      line.push(now.moves[0].move);
      now = await stage.reply(now);
    } while (loses && now.moves.length > 0);
    coach.say({ title, detail: loses ? text.punished(line, side) : text.escaped(rival, line[0]), mood: "bad" });
  }

  /** @param {boolean} won */
  function finish(won) {
    const uncounted = record("solved");
    const outcome = won ? learn.blocked(rival) : text.held;
    sound("win");
    coach.say({ title: text.solved, detail: uncounted ? text.uncounted[uncounted] : outcome, mood: "good" });
    offer(action("next", text.next, onNext, "primary"));
  }

  resume({ board: puzzle.board, turn: side, bottom: side });
}
