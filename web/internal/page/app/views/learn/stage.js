// A board, a coach and a row of buttons, driven by a script that awaits the learner's moves.

import { fill, h } from "../../lib/dom.js";
import { holdControls } from "../../lib/guard.js";
import { ends, other } from "../../lib/notation.js";
import { common } from "../../text/common.js";
import { game } from "../../text/game.js";
import { learn as text } from "../../text/learn.js";
import { explain } from "../../text/refusals.js";
import { createBoard } from "../../ui/board/board.js";
import { play as sound } from "../../ui/sound.js";
import { announce } from "../../ui/toast.js";
import { createCoach } from "./coach.js";
import { action } from "./desk.js";
import { analyse, blockedMarks } from "./solver.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Position } from "../../ui/board/picture.js" */
/** @import { Analysis, Choice } from "./answers" */
/** @import { Place } from "./solver.js" */
/** @typedef {Place & Omit<Position, "legal">} Setting */

/** Long enough for a child to follow each move of a line. */
const beatMs = 750;

/** @param {AbortSignal} leaving */
export function createStage(leaving) {
  const coach = createCoach();
  const actions = h("div", { class: "row even desk-actions" });
  /** @type {((move: string) => void) | undefined} */
  let onPiece;
  /** @type {Setting} */
  let setting = { board: "", turn: "white" };
  let running = new AbortController();
  leaving.addEventListener("abort", () => running.abort());
  const board = createBoard({ onMove: (move) => onPiece?.(move) });

  /**
   * Replaces the buttons. The keyboard goes on to the first, or else back to the board.
   * @param {Child[]} buttons
   */
  function offer(...buttons) {
    const hadFocus = actions.contains(document.activeElement);
    fill(actions, buttons);
    holdControls(actions);
    const next = actions.querySelector(".primary");
    if (next instanceof HTMLElement) {
      next.focus({ preventScroll: true });
      next.scrollIntoView({ block: "nearest" });
    } else if (hadFocus) {
      // By then the board knows which pieces may move, and starts on one.
      queueMicrotask(board.focus);
    }
  }

  /**
   * Stops the script under way and starts another. One that fails may be tried again.
   * @param {(signal: AbortSignal) => Promise<void>} script
   */
  function run(script) {
    running.abort();
    running = new AbortController();
    onPiece = undefined;
    const { signal } = running;
    script(signal).catch((refusal) => {
      if (signal.aborted) return;
      if (refusal instanceof Error) reportError(refusal);
      coach.say({ title: text.failed, detail: explain(refusal), mood: "remark" });
      offer(action("again", common.tryAgain, () => run(script), "primary"));
    });
  }

  /**
   * Shows a position, and resolves with its analysis.
   * @param {Setting} next
   */
  async function set(next) {
    setting = next;
    board.show(setting);
    const analysis = await analyse(setting, running.signal);
    if (analysis.moves.length === 0) board.show({ ...setting, marks: blockedMarks(setting.board, setting.turn) });
    return analysis;
  }

  /**
   * Waits for a legal move. Any other piece shakes and is ringed, and `onRefused` hears why.
   * @param {Analysis} analysis of the position shown
   * @param {(reason: string) => void} onRefused
   * @returns {Promise<Choice>}
   */
  function choose(analysis, onRefused) {
    const legal = analysis.moves.map(({ move }) => move);
    board.show({ ...setting, legal });
    return new Promise((resolve) => {
      onPiece = (tried) => {
        const chosen = analysis.moves.find(({ move }) => move === tried);
        if (chosen) {
          onPiece = undefined;
          return resolve(chosen);
        }
        board.show({ ...setting, legal, marks: [{ point: ends(tried)[0], tone: "bad" }] });
        board.refuse(tried);
        sound("refuse");
        onRefused(analysis.stuck.find(({ move }) => move === tried)?.reason ?? "not_your_piece");
      };
    });
  }

  /**
   * Shows a position, and waits for any piece to be chosen, whatever the rules say.
   * @param {Setting} next
   * @returns {Promise<string>}
   */
  function pick(next) {
    board.show(next);
    return new Promise((resolve) => {
      onPiece = resolve;
    });
  }

  /** @param {Choice} choice */
  function play({ move, board }) {
    sound("move");
    announce(game.moved(setting.turn, ...ends(move)));
    return set({ board, turn: other(setting.turn), bottom: setting.bottom, last: move });
  }

  /**
   * After a pause, makes the best move.
   * @param {Analysis} analysis of the position shown
   */
  async function reply(analysis) {
    const { signal } = running;
    await new Promise((resolve) => setTimeout(resolve, beatMs));
    signal.throwIfAborted();
    return play(analysis.moves[0]);
  }

  return { board, coach, actions, offer, run, set, choose, pick, play, reply, setting: () => setting };
}

/** @typedef {ReturnType<typeof createStage>} Stage */
