// Public matches as small moving boards.

import { h, setText } from "../../lib/dom.js";
import { session } from "../../net/connection.js";
import { pollLive } from "../../net/live.js";
import { game } from "../../text/game.js";
import { home as text } from "../../text/home.js";
import { pieceIcon } from "../../ui/board/draw.js";
import { createPicture } from "../../ui/board/picture.js";
import { icon } from "../../ui/icon.js";

/** @import { Match } from "../../net/wire" */

const most = 6;

/** @param {string} id */
function createTile(id) {
  const picture = createPicture();
  picture.el.setAttribute("aria-hidden", "true");
  const [white, black] = [h("bdi"), h("bdi")];
  const names = [h("span", {}, pieceIcon("white"), white), h("span", {}, pieceIcon("black"), black)];
  const link = h("a", { class: "card" }, picture.el, names);

  /** @param {Match} match */
  function show(match) {
    // To watch one's own match would be to leave its seat.
    link.href = session.welcome?.matches.includes(id) ? `m/${id}` : `m/${id}?watch`;
    picture.show({ board: match.board, last: match.moves.at(-1) });
    setText(white, game.moverName(match.white));
    setText(black, game.moverName(match.black));
    link.setAttribute("aria-label", game.versus(white.textContent, black.textContent));
  }

  return { el: h("li", {}, link), show };
}

/** @param {AbortSignal} signal */
export function liveMatches(signal) {
  const list = h("ul");
  const none = h("p", { class: "note", hidden: true }, text.noLive);
  const watch = h("a", { class: "button small", href: "tv", hidden: true }, icon("eye"), text.watchAll);
  /** @type {Map<string, ReturnType<typeof createTile>>} */
  const tiles = new Map();

  // A board keeps its place until its match ends.
  pollLive((matches) => {
    for (const [id, { el }] of tiles) {
      if (matches.some((match) => match.id === id)) continue;
      el.remove();
      tiles.delete(id);
    }
    for (const match of matches) {
      if (!tiles.has(match.id) && tiles.size < most) {
        const added = createTile(match.id);
        tiles.set(match.id, added);
        list.append(added.el);
      }
      tiles.get(match.id)?.show(match);
    }
    none.hidden = tiles.size > 0;
    watch.hidden = tiles.size === 0;
  }, signal);

  return h(
    "section",
    { class: "home-live stack" },
    h("div", { class: "row" }, h("h2", {}, text.live), watch),
    list,
    none,
  );
}
