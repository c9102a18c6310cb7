// A board that is only looked at, with its players and a label that says what it is.
// Embedded boards use it, so nothing that it imports may read the stored player.

import { h, setText } from "../../lib/dom.js";
import { other, pieceAt } from "../../lib/notation.js";
import { exhibit as text } from "../../text/exhibit.js";
import { game } from "../../text/game.js";
import { pieceIcon } from "../../ui/board/draw.js";
import { createPicture } from "../../ui/board/picture.js";

/** @import { Match, Result, Side } from "../../net/wire" */

/**
 * @typedef {object} Scene
 * @property {keyof typeof text.labels} kind
 * @property {string} board
 * @property {string} [last] the move that led here
 * @property {Record<Side, string>} names
 * @property {string} caption
 * @property {Result} [result]
 * @property {{ href: string, words: string }} [link]
 */

/** @type {Side[]} */
const sides = ["white", "black"];

/** @param {Result} result */
export const describeResult = (result) => `${result.winner ? text.wins(result.winner) : ""} ${game.reason(result)}`;

/**
 * A match as it stands.
 * @param {Match} match
 * @returns {Scene}
 */
export function sceneOf({ id, status, board, moves, white, black, turn, result }) {
  const playing = status === "playing";
  return {
    kind: playing ? "live" : status,
    board,
    last: moves.at(-1),
    names: { white: game.moverName(white), black: game.moverName(black) },
    caption: result ? describeResult(result) : playing ? text.toMove(turn) : "",
    result,
    link: { href: `m/${id}?watch`, words: text.watch },
  };
}

/** @param {Scene} scene */
function blockedPieces({ board, result }) {
  if (result?.reason !== "blocked" || !result.winner) return [];
  const loser = other(result.winner);
  return [...board].flatMap((_, point) => (pieceAt(board, point) === loser ? [point] : []));
}

/**
 * The board is as wide as the element, up to the custom property `--board`.
 * @param {{ target?: string }} [options] where its link opens
 */
export function createExhibit({ target } = {}) {
  const picture = createPicture();
  const label = h("span", { class: "tag" });
  const link = h("a", { class: "button quiet small", target });
  const bar = h("div", { class: "exhibit-bar" }, label, link);
  const names = { white: h("bdi"), black: h("bdi") };
  const clocks = { white: h("b"), black: h("b") };
  const players = sides.map((side) => h("span", {}, pieceIcon(side), names[side], clocks[side]));
  const caption = h("p", { class: "exhibit-caption" });
  const el = h("div", { class: "exhibit" }, bar, picture.el, h("div", { class: "exhibit-players" }, players), caption);

  /** @param {Scene} scene */
  function show(scene) {
    el.dataset.kind = scene.kind;
    label.hidden = false;
    setText(label, text.labels[scene.kind]);
    link.hidden = !scene.link;
    link.href = scene.link?.href ?? "";
    setText(link, scene.link?.words ?? "");
    const marks = blockedPieces(scene).map((point) => ({ point, tone: /** @type {const} */ ("bad") }));
    picture.show({ board: scene.board, last: scene.last, marks });
    for (const side of sides) setText(names[side], scene.names[side]);
    setText(caption, scene.caption);
  }

  /** Shows a bare board, which claims to be nothing. */
  function clear() {
    delete el.dataset.kind;
    label.hidden = true;
    link.hidden = true;
    picture.show({ board: "........." });
    setText(caption, "");
  }

  clear();
  return { el, bar, clocks, show, clear };
}

/** @typedef {ReturnType<typeof createExhibit>} Exhibit */
