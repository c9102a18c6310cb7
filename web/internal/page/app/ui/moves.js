// A match's moves, to step through.

import { h, region } from "../lib/dom.js";
import { setDisabled } from "../lib/guard.js";
import { moveNumber, moverOf } from "../lib/notation.js";
import { game } from "../text/game.js";
import { pieceIcon } from "./board/draw.js";
import { icon } from "./icon.js";

/** @import { Side } from "../net/wire" */

/**
 * `ply` is how many moves the board shows. `notes` are short words beside moves, by index.
 * @typedef {{ moves: string[], first: Side, ply: number, notes?: Record<number, string> }} Line
 */

/**
 * The arrow keys, Home and End step too, unless the board or a field has the focus.
 * @param {(ply: number) => void} onStep
 * @param {AbortSignal} signal
 */
export function createMoveList(onStep, signal) {
  /** @type {Line} */
  let line = { moves: [], first: "white", ply: 0 };
  const targets = {
    first: () => 0,
    previous: () => Math.max(0, line.ply - 1),
    next: () => Math.min(line.moves.length, line.ply + 1),
    last: () => line.moves.length,
  };
  const names = /** @type {(keyof typeof targets)[]} */ (Object.keys(targets));
  /** @param {number} ply */
  const step = (ply) => ply !== line.ply && onStep(ply);
  const steps = names.map((name) => {
    const onclick = () => step(targets[name]());
    return h("button", { class: "button quiet", "aria-label": game.moves[name], onclick }, icon(name));
  });
  const list = h("ol", { "aria-label": game.moves.title, "data-empty": game.moves.none });
  const rebuild = region(list, () => steps[3].focus());

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const name = names[["Home", "ArrowLeft", "ArrowRight", "End"].indexOf(event.key)];
    const taken = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    if (!name || taken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(targets[name]());
  }
  document.addEventListener("keydown", onKey, { signal });

  /** @type {(move: string, index: number) => HTMLElement} */
  const item = (move, index) => {
    const side = moverOf(line.first, index);
    const note = line.notes?.[index];
    const words = [h("span", { class: "unseen" }, `${game.sides[side]} `), move, note && h("small", {}, ` ${note}`)];
    const number = index % 2 === 0 && { "data-number": moveNumber(index) };
    return h("li", { ...number }, h("button", { onclick: () => step(index + 1) }, pieceIcon(side), words));
  };

  /** @param {Line} next */
  function show(next) {
    const stepped = next.ply !== line.ply;
    line = next;
    rebuild([line.moves, line.first, line.notes], () => line.moves.map(item));
    for (const [i, name] of names.entries()) setDisabled(steps[i], targets[name]() === line.ply);
    const buttons = [...list.querySelectorAll("button")];
    const current = buttons[Math.max(0, line.ply - 1)];
    for (const [index, button] of buttons.entries()) {
      button.setAttribute("aria-current", `${index === line.ply - 1}`);
      button.tabIndex = button === current ? 0 : -1;
    }
    // Not scrollIntoView, which would move the page as well.
    const centre = () =>
      list.scrollTo(
        current.offsetLeft - (list.clientWidth - current.offsetWidth) / 2,
        current.offsetTop - (list.clientHeight - current.offsetHeight) / 2,
      );
    if (current && stepped) requestAnimationFrame(centre);
  }

  return { el: h("div", { class: "moves", "data-quick": true }, list, h("div", { class: "row even" }, steps)), show };
}
