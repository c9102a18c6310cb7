// The board and the move list of a match: the present with the player's own move already made, or the past.

import { boardAt, ends, other, slide } from "../../lib/notation.js";
import { game } from "../../text/game.js";
import { match as words } from "../../text/match.js";
import { explain } from "../../text/refusals.js";
import { slow } from "../../text/slow.js";
import { createBoard } from "../../ui/board/board.js";
import { createMoveList } from "../../ui/moves.js";
import { play } from "../../ui/sound.js";
import { announce, toastRefusal } from "../../ui/toast.js";
import { confirmsMoves } from "./slow.js";
import { isOwnTurn } from "./status.js";

/** @import { Side } from "../../net/wire" */
/** @import { Following, Stamped } from "./follow.js" */

const text = words.turn;
const secondTapMs = 2000;

/**
 * @param {Following} following
 * @param {() => Record<number, string>} moreNotes for the move list, by index
 * @param {AbortSignal} signal
 */
export function createPlay(following, moreNotes, signal) {
  const { live, events } = following;
  /**
   * All last until the next move. `staged` is a slow move that shows on the board and waits to be confirmed.
   * @type {{ past?: number, remark?: string, refused?: number, staged?: string, hints: string[] }}
   */
  let view = { hints: [] };
  const changed = () => events.emit("change", undefined);

  /**
   * @param {string} remark
   * @param {number} [refused] the point whose piece it is about
   */
  function say(remark, refused) {
    view = { ...view, remark, refused };
    announce(remark);
    changed();
  }

  /** @param {number} [ply] */
  function lookAt(ply) {
    view = { hints: [], past: ply === live.state?.match.moves.length ? undefined : ply };
    changed();
  }

  /** Whether a move may be tried now; if not, the player is told why. */
  function ready() {
    const { state, pending } = live;
    if (view.past !== undefined) lookAt();
    else if (view.staged) say(slow.confirm.first);
    else if (state?.match.status !== "playing" || pending?.legal) return false;
    else if (isOwnTurn(state)) return true;
    else say(state.you ? text.notYours : text.watching);
    return false;
  }

  /** @param {string} [staged] nothing, to undo the staged move */
  function stage(staged) {
    view = { hints: [], staged };
    changed();
  }

  function sendStaged() {
    const { staged } = view;
    view = { hints: [] };
    if (staged) following.play(staged, true);
  }

  let tapped = { to: -1, at: 0 };
  /**
   * Many people tap a piece and then its goal, where it has already arrived. That needs no telling off.
   * @param {string} move
   */
  const repeatsTap = (move) => ends(move)[0] === tapped.to && performance.now() - tapped.at < secondTapMs;

  const board = createBoard({
    onEmpty: () => ready() && say(text.how),
    onMove(move, legal) {
      if ((!legal && repeatsTap(move)) || !ready()) return;
      if (legal) {
        view = { hints: [] };
        tapped = { to: ends(move)[1], at: performance.now() };
        play("move");
      }
      if (legal && live.state?.match.slow && confirmsMoves()) stage(move);
      else following.play(move, legal);
    },
  });
  const list = createMoveList((ply) => {
    lookAt(ply);
    announce(view.past === undefined ? text.back : text.past(ply, live.state?.match.moves.length ?? 0));
  }, signal);

  events.on("refused", (refusal) => {
    if (!refusal.move) return toastRefusal(refusal);
    board.refuse(refusal.move);
    play("refuse");
    say(explain(refusal), ends(refusal.move)[0]);
  });
  events.on("state", ({ before, now }) => {
    const same = before?.match.moves.join() === now.match.moves.join() && before.match.status === now.match.status;
    // A spectator may go on looking back; a player must see the reply.
    if (!same)
      view = { hints: [], past: now.you || (view.past ?? 0) >= now.match.moves.length ? undefined : view.past };
  });

  /**
   * @param {Stamped} state
   * @param {Side} bottom
   */
  function show(state, bottom) {
    const { match } = state;
    const sent = live.pending?.legal ? live.pending : undefined;
    const line = sent ? { board: slide(match.board, sent.move), moves: [...match.moves, sent.move] } : match;
    const ply = view.past ?? line.moves.length;
    const present = ply === line.moves.length;
    const { staged } = view;
    const position = staged ? slide(match.board, staged) : boardAt(line, ply);
    const stuck = present && match.result?.reason === "blocked" ? match.turn[0] : undefined;
    board.show({
      board: position,
      bottom,
      last: staged ?? line.moves[ply - 1],
      legal: present && !sent && !staged && isOwnTurn(state) ? match.legal : [],
      arrows: view.hints.map((move) => ({ move, tone: "hint" })),
      marks: [...position].flatMap((piece, point) =>
        piece === stuck || point === view.refused ? [{ point, tone: "bad" }] : [],
      ),
    });
    const notes = moreNotes();
    for (const index of match.aiPlies ?? []) notes[index] = `${game.moves.byAi} ${notes[index] ?? ""}`.trim();
    list.show({ moves: line.moves, first: match.rules.first, ply, notes });
    return {
      sent,
      staged,
      turn: sent ? other(match.turn) : match.turn,
      played: line.moves.length,
      remark: present ? view.remark : text.past(ply, line.moves.length),
    };
  }

  /** @param {string[]} hints */
  function hint(hints) {
    view = { hints };
    changed();
  }

  return { board, list, show, hint, sendStaged, undoStaged: () => stage() };
}
