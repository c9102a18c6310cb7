// Every live board, as large as lets them all fit. A board keeps its place, shows its
// result for a while, and then gives the place to a new match.

import { h, setText } from "../../lib/dom.js";
import { api } from "../../net/api.js";
import { game } from "../../text/game.js";
import { group as words } from "../../text/group.js";
import { pieceIcon } from "../../ui/board/draw.js";
import { createPicture } from "../../ui/board/picture.js";

/** @import { Group, GroupMatch, Match } from "../../net/wire" */

const text = words.wall;
const sides = /** @type {const} */ (["white", "black"]);
const lingerMs = 12_000;
/** A tile's height for its width: the board and two names. */
const tallness = 1.32;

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
 * @param {string} group
 * @param {GroupMatch} match
 */
function createTile(group, { id, white, black }) {
  const picture = createPicture();
  const outcome = h("span", { class: "tile-outcome", hidden: true });
  const labels = { white: h("bdi"), black: h("bdi") };
  const seats = sides.map((side) => h("span", { class: `tile-name ${side}` }, pieceIcon(side), labels[side]));
  const onclick = () => {
    opened = id;
  };
  const link = h("a", { href: `g/${group}?board=${id}`, onclick }, picture.el, seats, outcome);
  const el = h("li", { class: "tile" }, link);
  /** @type {Match | undefined} */
  let final;

  /** @param {{ board: string, turn?: string }} now */
  function show({ board, turn = "" }) {
    picture.show({ board });
    el.dataset.turn = turn;
  }

  function describe() {
    const { winner, reason = "aborted" } = final?.result ?? {};
    const undecided = ["aborted", "abandoned"].includes(reason) ? text.over : text.drawn;
    setText(outcome, winner ? text.won(labels[winner].textContent) : undecided);
    const versus = game.versus(labels.white.textContent, labels.black.textContent);
    link.setAttribute("aria-label", outcome.hidden ? versus : `${versus}: ${outcome.textContent}`);
  }

  /**
   * A match keeps the names it began with, but one that was removed or changed must leave the projector.
   * @param {Set<string>} present
   */
  function name(present) {
    setText(labels.white, present.has(white) ? white : game.sides.white);
    setText(labels.black, present.has(black) ? black : game.sides.black);
    describe();
  }

  /** @param {AbortSignal} signal */
  async function finish(signal) {
    final = await api(`matches/${id}`, { signal }).catch(() => undefined);
    if (final) show({ board: final.board });
    outcome.hidden = false;
    describe();
  }

  return { id, el, link, show, name, finish, endedAt: 0 };
}

/**
 * @param {string} group
 * @param {AbortSignal} signal
 */
export function createBoards(group, signal) {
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
    const tile = createTile(group, match);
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
  function show({ matches = [], members }) {
    const now = performance.now();
    const live = new Set(matches.map(({ id }) => id));
    const ended = tiles.filter((tile) => !tile.endedAt && !live.has(tile.id));
    for (const tile of ended) tile.endedAt = now;
    for (const match of matches) {
      (tiles.find(({ id, endedAt }) => id === match.id && !endedAt) ?? place(match)).show(match);
    }
    for (const tile of ended) if (tiles.includes(tile)) tile.finish(signal);
    // Clearing one by one would keep the whole wall shuffling.
    const stale = tiles.filter(
      ({ endedAt, link }) => endedAt && now - endedAt > lingerMs && link !== document.activeElement,
    );
    if (stale.length * 3 >= tiles.length) {
      for (const tile of stale) tile.el.remove();
      tiles = tiles.filter((tile) => !stale.includes(tile));
    }
    const present = new Set(members.map(({ player }) => player.name));
    for (const tile of tiles) tile.name(present);
    opened = "";
    fit();
    return tiles.length;
  }

  return { el, show };
}
