// Every live board, as large as lets them all fit. A board keeps its place, shows its
// result for a while, and then gives the place to a new match.

import { h, setText } from "../../lib/dom.js";
import { game } from "../../text/game.js";
import { group as words } from "../../text/group.js";
import { pieceIcon } from "../../ui/board/draw.js";
import { createPicture } from "../../ui/board/picture.js";
import { emsOf } from "./measure.js";
import { verdictOf } from "./summary.js";

/** @import { FinishedMatch, Group, GroupMatch } from "../../net/wire" */

const text = words.wall;
const sides = /** @type {const} */ (["white", "black"]);
const lingerMs = 12_000;
/** A tile's height for its width: the board and two names. */
const tallness = 1.32;
/** The room for a name on a tile. A longer one shrinks, down to `leastScale`, and only then is cut short. */
const nameEms = 6.8;
const leastScale = 0.5;

/** The board last opened large, where the keyboard comes back to. */
let opened = "";

/**
 * The number of columns that makes `count` tiles largest in a box, and their width.
 * @type {(count: number, width: number, height: number) => { columns: number, size: number }}
 */
function bestFit(count, width, height) {
  let best = { columns: 1, size: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const size = Math.floor(Math.min(width / columns, height / Math.ceil(count / columns) / tallness));
    if (size > best.size) best = { columns, size };
  }
  return best;
}

/**
 * @param {string} address the wall's
 * @param {string} id the match
 */
function createTile(address, id) {
  const picture = createPicture();
  const outcome = h("span", { class: "tile-outcome", hidden: true });
  const labels = { white: h("bdi"), black: h("bdi") };
  const seats = sides.map((side) => h("span", { class: `tile-name ${side}` }, pieceIcon(side), labels[side]));
  const onclick = () => {
    opened = id;
  };
  const link = h("a", { href: `${address}?board=${id}`, onclick }, picture.el, seats, outcome);
  const el = h("li", { class: "tile" }, link);

  /** @type {(names: { white: string, black: string }, verdict?: string) => void} */
  function describe(names, verdict = "") {
    for (const side of sides) {
      if (labels[side].textContent === names[side]) continue;
      labels[side].textContent = names[side];
      const scale = Math.max(leastScale, Math.min(1, nameEms / emsOf(names[side])));
      labels[side].style.fontSize = `${scale}em`;
    }
    setText(outcome, verdict);
    outcome.hidden = !verdict;
    const versus = game.versus(names.white, names.black);
    link.setAttribute("aria-label", verdict ? `${versus}: ${verdict}` : versus);
  }

  /** @param {GroupMatch} match */
  function show(match) {
    picture.show({ board: match.board });
    el.dataset.turn = match.turn;
    describe(match);
  }

  /**
   * @param {FinishedMatch | undefined} match watchers do not get it while the standings are hidden
   * @param {Set<string>} members their names: one that was removed or changed must leave the projector
   */
  function showFinished(match, members) {
    el.dataset.turn = "";
    if (match) return describe(match, verdictOf(match));
    const [white, black] = sides.map((side) =>
      members.has(labels[side].textContent) ? labels[side].textContent : game.sides[side],
    );
    describe({ white, black }, text.over);
  }

  return { id, el, link, picture, show, showFinished, endedAt: 0 };
}

/**
 * @param {{ address: string, lastBoard?: (match: string) => Promise<string | undefined>, signal: AbortSignal }} options
 *   without `lastBoard`, a finished board stays as it was last seen
 */
export function createBoards({ address, lastBoard, signal }) {
  const list = h("ul", { "aria-label": text.boards });
  const el = h("div", { class: "tiles" }, list);
  /** @type {ReturnType<typeof createTile>[]} */
  let tiles = [];
  let box = { width: 0, height: 0 };

  function fit() {
    const { columns, size } = bestFit(tiles.length, box.width, box.height);
    list.style.setProperty("--columns", `${columns}`);
    list.style.setProperty("--tile", `${size}px`);
  }
  const observer = new ResizeObserver(([{ contentRect }]) => {
    box = contentRect;
    fit();
  });
  observer.observe(el);
  signal.addEventListener("abort", () => observer.disconnect());

  /** @param {GroupMatch} match */
  function place(match) {
    const tile = createTile(address, match.id);
    const [spent] = tiles.filter(({ endedAt }) => endedAt).sort((a, b) => a.endedAt - b.endedAt);
    const hadFocus = spent?.el.contains(document.activeElement);
    if (spent) spent.el.replaceWith(tile.el);
    else list.append(tile.el);
    if (hadFocus || tile.id === opened) tile.link.focus({ preventScroll: true });
    tiles = [...tiles.filter((other) => other !== spent), tile];
    return tile;
  }

  /**
   * Returns how many boards are shown.
   * @param {Group} group
   */
  function show({ matches = [], finished = [], members }) {
    const now = performance.now();
    const live = new Set(matches.map(({ id }) => id));
    const ended = tiles.filter((tile) => !tile.endedAt && !live.has(tile.id));
    for (const tile of ended) tile.endedAt = now;
    for (const match of matches) {
      (tiles.find(({ id, endedAt }) => id === match.id && !endedAt) ?? place(match)).show(match);
    }
    for (const tile of ended) {
      if (tiles.includes(tile)) lastBoard?.(tile.id).then((board) => board && tile.picture.show({ board }));
    }
    // Clearing one by one would keep the whole wall shuffling.
    const stale = tiles.filter(
      ({ endedAt, link }) => endedAt && now - endedAt > lingerMs && link !== document.activeElement,
    );
    if (stale.length * 3 >= tiles.length) {
      for (const tile of stale) tile.el.remove();
      tiles = tiles.filter((tile) => !stale.includes(tile));
    }
    const names = new Set(members.map(({ player }) => player.name));
    const results = new Map(finished.map((match) => [match.id, match]));
    for (const tile of tiles) if (tile.endedAt) tile.showFinished(results.get(tile.id), names);
    opened = "";
    fit();
    return tiles.length;
  }

  return { el, show };
}
