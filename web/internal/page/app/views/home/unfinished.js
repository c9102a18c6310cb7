// The way back into matches that the player has not finished.

import { h, region } from "../../lib/dom.js";
import { api } from "../../net/api.js";
import { server, session, whenOnline } from "../../net/connection.js";
import { game } from "../../text/game.js";
import { home as text } from "../../text/home.js";
import { diagram } from "../../ui/board/picture.js";
import { icon } from "../../ui/icon.js";

/** @import { Match } from "../../net/wire" */

/** @param {Match} match */
function entry(match) {
  const [white, black] = [match.white, match.black].map((seat) => seat.player?.id === session.welcome?.player.id);
  const rival = white ? match.black : match.white;
  const title =
    white && black ? text.device : rival.player || rival.ai ? text.against(game.seatName(rival)) : text.invitation;
  const mine = match.turn === "white" ? white : black;
  const state = match.status === "waiting" ? text.waiting : mine ? text.yourTurn : text.carryOn;
  return h(
    "a",
    { href: `m/${match.id}` },
    h("div", { "aria-hidden": true }, diagram({ board: match.board, bottom: white ? "white" : "black" })),
    h("span", {}, h("strong", {}, title), " ", h("span", { class: "note" }, state)),
    icon("next"),
  );
}

/** @param {AbortSignal} signal */
export function unfinishedMatches(signal) {
  const el = h("nav", { class: "home-unfinished", "aria-label": text.unfinished, hidden: true });
  const show = region(el);
  /** @type {Match[]} */
  let matches = [];

  /** @param {Match[]} next */
  function update(next) {
    matches = next.filter((match) => match && match.status !== "over");
    el.hidden = matches.length === 0;
    show(
      matches.map(({ id, status, board }) => [id, status, board]),
      () => matches.map(entry),
    );
  }

  whenOnline(async () => {
    const ids = session.welcome?.matches ?? [];
    update(await Promise.all(ids.map((id) => api(`matches/${id}`, { signal }).catch(() => undefined))));
  }, signal);
  server.on("state", ({ match }) => update(matches.map((old) => (old.id === match.id ? match : old))), signal);
  return el;
}
