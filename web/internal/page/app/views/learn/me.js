// A player's record and past matches, and the ways to take them elsewhere or to leave no trace.

import { fill, h, setText } from "../../lib/dom.js";
import { other } from "../../lib/notation.js";
import { api } from "../../net/api.js";
import { session, whenOnline } from "../../net/connection.js";
import { identity } from "../../net/identity.js";
import { navigate, setTitle } from "../../shell/router.js";
import { erasure } from "../../text/about.js";
import { common } from "../../text/common.js";
import { game } from "../../text/game.js";
import { players } from "../../text/players.js";
import { record as text } from "../../text/review.js";
import { diagram } from "../../ui/board/picture.js";
import { icon } from "../../ui/icon.js";
import { askToErase } from "../players/erase.js";
import { askToForget } from "../players/forget.js";
import { otherPlayers } from "../players/known.js";
import { action, way } from "./desk.js";
import { failure } from "./failure.js";

/** @import { PastMatch, PlayerRecord } from "./answers" */

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {PastMatch} match */
function opponentOf(match) {
  if (match.you === "both") return text.oneDevice;
  const seat = match[other(match.you)];
  return seat.player || seat.ai ? text.against(game.seatName(seat)) : text.nobody;
}

/** @param {PastMatch} match */
function row(match) {
  const { id, you, outcome, result, board, endedAt, createdAt } = match;
  const side = you === "both" ? "white" : you;
  const tried = match.given || match.practice;
  const remark = tried ? text.given : outcome === "loss" && match[side].aiMoves ? text.stoodIn : "";
  const words = h(
    "div",
    {},
    h("span", { class: `tag me-${outcome}` }, text.outcomes[outcome]),
    " ",
    h("strong", {}, opponentOf(match)),
    h("p", { class: "note" }, result && game.reason(result), " ", remark),
    h("p", { class: "note" }, dates.format(endedAt ?? createdAt)),
  );
  const picture = h("div", { "aria-hidden": true }, diagram({ board, bottom: side }));
  return h("li", {}, h("a", { class: "card", href: `review/${id}` }, picture, words, icon("next")));
}

/** @param {PlayerRecord} record */
const totalsOf = (record) =>
  /** @type {const} */ (["wins", "draws", "losses"]).map((key) =>
    h("div", { class: "card" }, h("dt", {}, text.totals[key]), h("dd", {}, record[key])),
  );

function keySection() {
  const forgetMe = () => askToForget(identity.key, () => navigate("me"));
  const eraseMe = () => askToErase(() => navigate("me"));
  const alone = otherPlayers().length === 0;
  return h(
    "section",
    { class: "stack me-forget" },
    h("h2", {}, players.carry.offer),
    h("p", {}, players.carry.why),
    h("div", { class: "row" }, way("code", players.carry.link, "carry"), way("user", players.restore.link, "restore")),
    h("h2", {}, players.forget.title),
    h("p", {}, players.forget.help),
    h(
      "div",
      { class: "row" },
      way("two", alone ? players.chooser.add : common.settings.switchPlayer, "players"),
      action("leave", alone ? players.forget.device : players.forget.player, forgetMe),
    ),
    h("h2", {}, erasure.title),
    h("p", {}, erasure.help, " ", h("a", { href: "about" }, erasure.whatIsStored)),
    action("close", erasure.start, eraseMe),
  );
}

/** @param {import("../../shell/router.js").View} view */
export default function me({ root, signal }) {
  const who = h("p", { class: "note" });
  const totals = h("dl", { class: "me-totals" });
  const list = h("ol", { class: "me-matches" });
  const foot = h("div", { class: "stack" });
  let begun = false;

  /** @param {string} [next] */
  async function load(next) {
    fill(foot, h("span", { class: "spinner" }));
    try {
      /** @type {PlayerRecord} */
      const record = await api(next ? `me?${new URLSearchParams({ next })}` : "me", { auth: true, signal });
      const rows = record.matches.map(row);
      fill(totals, totalsOf(record));
      list.append(...rows);
      if (next) rows[0]?.querySelector("a")?.focus();
      if (record.next)
        fill(
          foot,
          action("undo", text.more, () => load(record.next)),
        );
      else fill(foot, !list.hasChildNodes() && [h("p", {}, text.none), way("play", text.play, "./", "primary")]);
    } catch (refusal) {
      fill(
        foot,
        failure(refusal, () => load(next)),
      );
    }
  }

  setTitle(text.title);
  const heading = h(
    "div",
    { class: "row me-heading" },
    h("h2", {}, text.past),
    way("copy", text.paste, "review", "quiet small"),
  );
  const top = h("div", {}, h("h1", {}, text.title), who);
  root.append(h("div", { class: "page narrow stack" }, top, totals, heading, list, foot, keySection()));
  // A first visit has no token until the welcome.
  whenOnline(() => {
    setText(who, text.who(session.welcome?.player.name ?? ""));
    if (!begun) load();
    begun = true;
  }, signal);
}
