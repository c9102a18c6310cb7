// The review of a finished match, by its id or from text.

import { idToAsk } from "../../lib/code.js";
import { fill, h } from "../../lib/dom.js";
import { api } from "../../net/api.js";
import { setTitle } from "../../shell/router.js";
import { game } from "../../text/game.js";
import { match as matchText } from "../../text/match.js";
import { review as text } from "../../text/review.js";
import { deadEnd } from "../../ui/dead-end.js";
import { overruled } from "../match/counted.js";
import { ownSide } from "../match/follow.js";
import { nameOf } from "../match/seat.js";
import { way } from "./desk.js";
import { failure } from "./failure.js";
import { pasteForm, pathOfText } from "./paste.js";
import { replay } from "./replay.js";

/** @import { Match } from "../../net/wire" */
/** @import { View } from "../../shell/router.js" */

/** @param {View} view */
async function ofMatch({ id: typed, query, signal }) {
  /** @type {Match} */
  const match = await api(`matches/${encodeURIComponent(idToAsk(typed))}`, { signal });
  if (match.status !== "over") {
    const page = deadEnd(text.unfinished.title, text.unfinished.help);
    page.lastElementChild?.replaceWith(way("eye", text.unfinished.go, `m/${match.id}`, "primary"));
    return page;
  }
  const review = await api(`matches/${match.id}/review`, { signal });
  const title = game.versus(nameOf(match, "white"), nameOf(match, "black"));
  const counted = overruled(match);
  if (counted) review.verdict = `${counted.title}. ${counted.detail}`;
  return replay(review, { title, path: `review/${match.id}`, bottom: ownSide(match), query, signal });
}

/** @param {View} view */
async function ofText({ query, signal }) {
  const moves = query.get("text");
  if (!moves) return pasteForm(signal);
  return api("review", { body: { text: moves }, signal }).then(
    (review) => replay(review, { title: text.pasted, path: pathOfText(review.text), query, signal }),
    (fault) => pasteForm(signal, { moves, fault }),
  );
}

/** @param {View} view */
export default async function review(view) {
  const { root, signal } = view;
  setTitle(text.title);
  fill(root, h("div", { class: "page loading" }, h("h1", {}, text.loading)));
  const page = await (view.id ? ofMatch(view) : ofText(view)).catch((refusal) => {
    if (signal.aborted) return undefined;
    if (refusal.code === "not_found") return deadEnd(matchText.notFound.title, matchText.notFound.help);
    return h(
      "div",
      { class: "page narrow stack" },
      h("h1", {}, text.title),
      failure(refusal, () => review(view)),
    );
  });
  if (!signal.aborted) fill(root, page);
}
