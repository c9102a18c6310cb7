// The page of one match, for its players, its guests and its spectators.

import { idToAsk } from "../../lib/code.js";
import { fill, h, setText } from "../../lib/dom.js";
import { session } from "../../net/connection.js";
import { navigate, setAddress } from "../../shell/router.js";
import { match as text } from "../../text/match.js";
import { explain } from "../../text/refusals.js";
import { unopened } from "../../text/unopened.js";
import { deadEnd } from "../../ui/dead-end.js";
import { follow } from "./follow.js";
import { latestOf, leadsOn } from "./latest.js";
import { openSide } from "./lobby.js";
import { createScreen } from "./screen.js";

/** @param {import("../../shell/router.js").View} view */
export default function match({ root, id: typed, query, signal }) {
  const id = idToAsk(typed);
  // Punctuation clings to the end of a pasted link.
  const watchOnly = [...query.keys()].some((key) => key.startsWith("watch"));
  // The rest of the page knows which match is on show by its address.
  if (typed !== id) setAddress(`m/${encodeURIComponent(id)}${location.search}`);

  const stop = new AbortController();
  signal.addEventListener("abort", () => stop.abort());
  const following = follow(id, { watchOnly, signal: stop.signal });
  const screen = createScreen(following, { signal: stop.signal, onWatch: () => setAddress(`m/${id}?watch`) });
  const delay = h("p", { role: "status" });
  root.append(h("div", { class: "page loading" }, h("h1", {}, text.opening), delay));

  /** @param {{ title: string, help: string }} words */
  function giveUp({ title, help }) {
    stop.abort();
    fill(root, deadEnd(title, help));
    root.focus({ preventScroll: true });
  }

  /** @param {any} refusal */
  function refuse(refusal) {
    if (refusal.code === "not_found") giveUp(text.notFound);
    else giveUp({ title: unopened.refused, help: explain(refusal) });
  }

  /**
   * Moves on to the newest match of the series.
   * @param {(refusal: unknown) => void} otherwise
   */
  async function openLatest(otherwise) {
    stop.abort();
    try {
      const latest = await latestOf(id, signal);
      if (latest === id) otherwise({ code: "not_found" });
      else if (!signal.aborted) open(latest);
    } catch (refusal) {
      if (!signal.aborted) otherwise(refusal);
    }
  }

  /** @param {string} next */
  const open = (next) => navigate(`m/${next}${watchOnly ? "?watch" : ""}`, { replace: true });

  following.events.on("delayed", (refusal) => setText(delay, explain(refusal)));
  following.events.on("missing", (refusal) => {
    if (refusal.code === "not_found") openLatest(refuse);
    else refuse(refusal);
  });
  following.events.on("change", () => {
    const match = following.live.state?.match;
    if (match?.result && openSide(match)) giveUp(unopened.cancelled);
  });
  following.events.on("state", ({ before, now: { you, match } }) => {
    const { next } = match;
    if (!before && next && leadsOn(match)) return void openLatest(() => open(next));
    if (!screen.isConnected) fill(root, screen);
    // Someone who opens any other old match stays with it; those who saw it end go on to the rematch.
    if (!before || before.match.next || !match.next) return;
    if (you) session.welcome?.matches.unshift(match.next);
    navigate(`m/${match.next}${you ? "" : "?watch"}`, { replace: true });
  });
}
