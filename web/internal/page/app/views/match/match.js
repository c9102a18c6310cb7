// The page of one match, for its players, its guests and its spectators.

import { tidyCode } from "../../lib/code.js";
import { fill, h } from "../../lib/dom.js";
import { session } from "../../net/connection.js";
import { navigate, setAddress } from "../../shell/router.js";
import { match as text } from "../../text/match.js";
import { deadEnd } from "../../ui/dead-end.js";
import { follow } from "./follow.js";
import { createScreen } from "./screen.js";

/** @param {import("../../shell/router.js").View} view */
export default function match({ root, id: typed, query, signal }) {
  const id = tidyCode(typed).slice(0, 32) || "-";
  // Punctuation clings to the end of a pasted link.
  const watchOnly = [...query.keys()].some((key) => key.startsWith("watch"));
  const following = follow(id, { watchOnly, signal });
  const screen = createScreen(following, { signal, onWatch: () => setAddress(`m/${id}?watch`) });
  root.append(h("div", { class: "page loading" }, h("h1", {}, text.opening)));

  following.events.on("missing", () => fill(root, deadEnd(text.notFound.title, text.notFound.help)));
  following.events.on("state", ({ before, now: { you, match } }) => {
    if (!screen.isConnected) fill(root, screen);
    // Someone who opens an old match stays with it; those who saw it end go on to the rematch.
    if (!before || before.match.next || !match.next) return;
    if (you) session.welcome?.matches.unshift(match.next);
    navigate(`m/${match.next}${you ? "" : "?watch"}`, { replace: true });
  });
}
