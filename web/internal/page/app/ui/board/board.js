// A board to play on, by tap, drag or keyboard. It is handed its legal moves and judges nothing.

import { fill, h } from "../../lib/dom.js";
import { setDisabled } from "../../lib/guard.js";
import { ends, pieceAt } from "../../lib/notation.js";
import { game } from "../../text/game.js";
import { announce } from "../toast.js";
import { makeDraggable } from "./drag.js";
import { place } from "./geometry.js";
import { createPicture, describeBoard } from "./picture.js";

/** @import { Position } from "./picture.js" */

/** How near the empty point, in board units, a dragged piece must be let go. */
const dropReach = 27;
/**
 * Many people tap a piece and then its goal, where it has already arrived. After a quick reply, that would move it again.
 * So the goal ignores taps for this long. The piece can still be dragged, or moved by key.
 */
const goalRestMs = 1500;

/**
 * Only one point is ever empty, so choosing a piece is choosing a move. `onMove` hears of every
 * piece chosen, with whether its move is among the legal ones, and `onEmpty` of a tap on the gap.
 * @param {{ onMove: (move: string, legal: boolean) => void, onEmpty?: () => void }} handlers
 */
export function createBoard({ onMove, onEmpty }) {
  const picture = createPicture({ numbered: true });
  const points = h("div", { class: "points", role: "group", "aria-label": `${game.board}. ${game.keys}`, onkeydown });
  points.toggleAttribute("data-quick", true);
  picture.el.append(points);
  /** @type {HTMLButtonElement[]} */
  let buttons = [];
  /** @type {Position} */
  let position = { board: "" };
  /** @type {{ point: number, timer: number } | undefined} The goal of the last tapped move, while it ignores taps. */
  let resting;

  const gap = () => position.board.indexOf(".");
  const movable = () => (position.legal ?? []).map((move) => ends(move)[0]);

  /** @param {number} point */
  function choose(point) {
    if (point === gap()) onEmpty?.();
    else onMove(`${point}-${gap()}`, movable().includes(point));
  }

  function endRest() {
    if (!resting) return;
    clearTimeout(resting.timer);
    setDisabled(buttons[resting.point], false);
    resting = undefined;
  }

  /** @type {(point: number, event: MouseEvent) => void} */
  function tap(point, event) {
    if (point === resting?.point) return;
    const byKey = event.detail === 0;
    if (!byKey && movable().includes(point)) {
      endRest();
      resting = { point: gap(), timer: setTimeout(endRest, goalRestMs) };
      setDisabled(buttons[gap()], true);
    }
    choose(point);
  }

  /** @param {number} point */
  function createButton(point) {
    const button = h("button", { type: "button", "data-point": point, onfocus: () => setTabStop(point) });
    makeDraggable(button, picture.el, {
      can: () => movable().some((from) => position.board[from] === position.board[point]),
      move: (at) => picture.pieces().hold(point, at),
      drop: (at) => {
        const [x, y] = place(picture.layout(), gap());
        picture.pieces().hold(point);
        if (at && Math.hypot(at[0] - x, at[1] - y) < dropReach) choose(point);
      },
    });
    button.addEventListener("click", (event) => tap(point, event));
    return button;
  }

  /** @param {number} point */
  function setTabStop(point) {
    for (const [at, button] of buttons.entries()) button.tabIndex = at === point ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    endRest();
    const at = buttons.findIndex((button) => button.tabIndex === 0);
    const from = movable().sort((a, b) => a - b);
    /** @type {Record<string, number | undefined>} */
    const keys = {
      ArrowRight: (at + 1) % buttons.length,
      ArrowLeft: (at || buttons.length) - 1,
      ArrowDown: from.find((point) => point > at) ?? from[0] ?? at,
      ArrowUp: from.filter((point) => point < at).pop() ?? from[from.length - 1] ?? at,
    };
    const next = /^\d$/.test(event.key) ? Number(event.key) : keys[event.key];
    if (event.key === "b") announce(describeBoard(position.board));
    else if (next === undefined) return;
    else buttons[next]?.focus();
    event.preventDefault();
  }

  /** @param {Position} next */
  function show(next) {
    const replaced = next.board !== position.board && resting && next.board[resting.point] === ".";
    if (replaced || buttons.length !== next.board.length) endRest();
    position = next;
    picture.show(next);
    if (buttons.length !== next.board.length) {
      buttons = [...next.board].map((_, point) => createButton(point));
      fill(points, buttons);
    }
    const from = movable();
    for (const [point, button] of buttons.entries()) {
      const [x, y] = place(picture.layout(), point);
      button.style.left = `${50 + x / 2}%`;
      button.style.top = `${50 + y / 2}%`;
      button.classList.toggle("can-move", from.includes(point));
      button.setAttribute("aria-label", game.pointLabel(point, pieceAt(next.board, point), from.includes(point)));
    }
    if (!points.contains(document.activeElement)) setTabStop(from[0] ?? 0);
  }

  return {
    el: picture.el,
    show,
    /**
     * Shakes the piece of a refused move.
     * @param {string} move
     */
    refuse: (move) => picture.pieces().shake(ends(move)[0]),
    focus: () => buttons.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true }),
  };
}
