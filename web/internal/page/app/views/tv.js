// One live public match after another, hands free.

import { fill, h } from "../lib/dom.js";
import { pollLive } from "../net/live.js";
import { engagement } from "../net/seat.js";
import { match as words } from "../text/match.js";
import { deadEnd } from "../ui/dead-end.js";
import { icon } from "../ui/icon.js";
import { follow, ownSide } from "./match/follow.js";
import { createScreen } from "./match/screen.js";

/** @import { Match } from "../net/wire" */

const text = words.tv;
/** Long enough to read how a match ended. */
const lingerMs = 4000;

/** @param {import("../shell/router.js").View} view */
export default function tv({ root, signal }) {
  /** @type {Match[]} */
  let others = [];
  /** @type {{ id: string, stop: AbortController } | undefined} */
  let showing;
  let timer = 0;
  const skip = h("button", { class: "button", onclick: () => moveOn() }, icon("next"), text.skip);

  let notice = "";
  /** @type {(title: string, help: string) => void} */
  function say(title, help) {
    if (notice !== title) fill(root, deadEnd(title, help));
    notice = title;
  }

  /** @param {string} [rematch] */
  function moveOn(rematch) {
    clearTimeout(timer);
    timer = 0;
    showing?.stop.abort();
    const index = others.findIndex((match) => match.id === showing?.id);
    const id = rematch ?? [...others.slice(index + 1), ...others.slice(0, Math.max(0, index))][0]?.id;
    others = others.filter((match) => match.id !== showing?.id);
    showing = id ? { id, stop: new AbortController() } : undefined;
    if (showing) tuneIn(showing.id, showing.stop.signal);
    else say(text.none, text.help);
    offerSkip();
  }

  function offerSkip() {
    skip.hidden = others.every((match) => match.id === showing?.id);
  }

  /** @type {(id: string, signal: AbortSignal) => void} */
  function tuneIn(id, signal) {
    const following = follow(id, { watchOnly: true, signal });
    const note = h("p", { class: "note", hidden: true }, text.movingOn);
    const screen = createScreen(following, { signal, extra: h("div", { class: "stack" }, note, skip) });
    following.events.on("missing", () => moveOn());
    following.events.on("state", ({ now: { match } }) => {
      if (!screen.isConnected) fill(root, screen);
      notice = "";
      note.hidden = match.status === "playing" && !match.paused;
      if (note.hidden) {
        clearTimeout(timer);
        timer = 0;
      } else timer ||= setTimeout(() => moveOn(following.live.state?.match.next), lingerMs);
    });
  }

  pollLive((matches) => {
    if (engagement()) return say(text.engaged, text.engagedHelp);
    // Watching one's own match would give up its seat.
    others = matches.filter((match) => !match.paused && !ownSide(match));
    if (!showing) moveOn();
    offerSkip();
  }, signal);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    showing?.stop.abort();
  });
}
