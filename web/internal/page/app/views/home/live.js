// Public matches as small moving boards.

import { h } from "../../lib/dom.js";
import { pollLive } from "../../net/live.js";
import { game } from "../../text/game.js";
import { home as text } from "../../text/home.js";
import { pieceIcon } from "../../ui/board/draw.js";
import { createPicture } from "../../ui/board/picture.js";
import { icon } from "../../ui/icon.js";

/** @import { Match } from "../../net/wire" */

const most = 6;

/** @param {Match} match */
function tile({ id, white, black }) {
  const picture = createPicture();
  picture.el.setAttribute("aria-hidden", "true");
  const names = [game.seatName(white), game.seatName(black)];
  const link = h(
    "a",
    { class: "card", href: `m/${id}?watch`, "aria-label": game.versus(names[0], names[1]) },
    picture.el,
    h("span", {}, pieceIcon("white"), h("bdi", {}, names[0])),
    h("span", {}, pieceIcon("black"), h("bdi", {}, names[1])),
  );
  return { el: h("li", {}, link), show: picture.show };
}

/** @param {AbortSignal} signal */
export function liveMatches(signal) {
  const list = h("ul");
  const none = h("p", { class: "note", hidden: true }, text.noLive);
  const watch = h("a", { class: "button small", href: "tv", hidden: true }, icon("eye"), text.watchAll);
  /** @type {Map<string, ReturnType<typeof tile>>} */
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
        const added = tile(match);
        tiles.set(match.id, added);
        list.append(added.el);
      }
      tiles.get(match.id)?.show({ board: match.board, last: match.moves.at(-1) });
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
