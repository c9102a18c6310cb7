// A player's record and past matches, and the way to leave no trace on a shared computer.

import { fill, h, setText } from "../../lib/dom.js";
import { other } from "../../lib/notation.js";
import { api } from "../../net/api.js";
import { session, whenOnline } from "../../net/connection.js";
import { forgetDevice } from "../../net/player.js";
import { cancelSeek } from "../../net/seek.js";
import { navigate, setTitle } from "../../shell/router.js";
import { applyTheme } from "../../shell/settings.js";
import { game } from "../../text/game.js";
import { record as text } from "../../text/review.js";
import { diagram } from "../../ui/board/picture.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icon.js";
import { toast } from "../../ui/toast.js";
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
  const remark = match.given ? text.given : outcome === "loss" && match[side].aiMoves ? text.stoodIn : "";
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

function forgetSection() {
  const { title, help, button, ask, warning, confirm, done } = text.forget;
  const onConfirm = () => {
    cancelSeek();
    forgetDevice();
    applyTheme();
    navigate("me");
    toast(done);
  };
  const open = () => openDialog({ title: ask, content: [h("p", {}, warning)], confirm, onConfirm });
  return h(
    "section",
    { class: "stack me-forget" },
    h("h2", {}, title),
    h("p", {}, help),
    action("leave", button, open),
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
  root.append(h("div", { class: "page narrow stack" }, top, totals, heading, list, foot, forgetSection()));
  // A first visit has no token until the welcome.
  whenOnline(() => {
    setText(who, text.who(session.welcome?.player.name ?? ""));
    if (!begun) load();
    begun = true;
  }, signal);
}
