// /embed/w/{key}: the boards of an event that its host has shared.

import { fill, h } from "../lib/dom.js";
import { server } from "../net/connection.js";
import { exhibit as words } from "../text/exhibit.js";
import { watch } from "../text/watch.js";
import { createExhibit } from "../views/watch/exhibit.js";
import { addressedId, display, forever, giveUp, keepAsking } from "./frame.js";

/** @import { Exhibit } from "../views/watch/exhibit.js" */

const text = watch.embed;
const wall = h("div", { class: "embed-wall" });
/** @type {Map<string, Exhibit>} by match */
let boards = new Map();

server.on("event", ({ group: { matches = [] } }) => {
  boards = new Map(matches.map(({ id }) => [id, boards.get(id) ?? createExhibit()]));
  for (const { id, board, turn, white, black } of matches) {
    boards.get(id)?.show({ kind: "live", board, names: { white, black }, caption: words.toMove(turn) });
  }
  const shown = [...boards.values()].map(({ el }) => el);
  // A board that was put back in the page would jump instead of sliding.
  const unchanged = shown.length === wall.childElementCount && shown.every((el) => el.isConnected);
  if (shown.length === 0) fill(wall, h("p", { class: "embed-notice" }, text.noBoards));
  else if (!unchanged) fill(wall, shown);
  display(wall);
});
// The server ends the subscription when the host revokes the link.
server.on("unsubscribed", () => giveUp(text.missingEvent));
keepAsking(
  { type: "subscribe", topic: "event", key: addressedId(), ref: "event" },
  () => giveUp(text.missingEvent),
  forever,
);
