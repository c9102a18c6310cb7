// One live public match after another, hands free, with replays in between.

import { fill, h } from "../lib/dom.js";
import { watchLobby } from "../net/lobby.js";
import { engagement, engagements } from "../net/seat.js";
import { setTitle } from "../shell/router.js";
import { watch } from "../text/watch.js";
import { deadEnd } from "../ui/dead-end.js";
import { icon } from "../ui/icon.js";
import { follow, ownSide } from "./match/follow.js";
import { createScreen } from "./match/screen.js";
import { createChannel } from "./watch/channel.js";
import { createExhibit } from "./watch/exhibit.js";
import { playReplays } from "./watch/replays.js";
import { embedButton } from "./watch/snippet.js";

const text = watch.tv;

/** @param {import("../shell/router.js").View} view */
export default function tv({ root, signal }) {
  const channel = createChannel({ live, idle }, signal);
  const skip = h("button", { class: "button", onclick: channel.skip }, icon("next"), text.skip);
  const embed = embedButton("tv", text.embed);
  /** @type {HTMLElement | undefined} */
  let engaged;
  /** @type {import("../net/wire").Match[]} */
  let featured = [];

  function offerSkip() {
    skip.hidden = !channel.hasOthers();
  }

  /**
   * The buttons move from one match's screen to the next, and take the keyboard's focus with them.
   * @param {HTMLElement} screen
   * @param {HTMLElement} buttons their place in it
   */
  function show(screen, buttons) {
    const focused = [skip, embed].find((button) => button === document.activeElement);
    buttons.append(skip, embed);
    fill(root, screen);
    focused?.focus({ preventScroll: true });
  }

  /** @type {(id: string, signal: AbortSignal) => void} */
  function live(id, signal) {
    const following = follow(id, { watchOnly: true, signal });
    const note = h("p", { class: "note", hidden: true }, text.movingOn);
    const buttons = h("div", { class: "row even" });
    const extra = h("div", { class: "stack" }, note, buttons);
    const screen = createScreen(following, { signal, extra });
    following.events.on("missing", () => channel.drop());
    following.events.on("state", ({ now }) => {
      if (!screen.isConnected) show(screen, buttons);
      note.hidden = !channel.report(now.match);
      offerSkip();
    });
  }

  /** @param {AbortSignal} signal */
  function idle(signal) {
    const exhibit = createExhibit();
    const play = h("a", { class: "button primary", href: "./" }, text.play);
    const words = [h("h1", {}, text.none), h("p", {}, text.help), h("div", { class: "row" }, play, embed)];
    fill(root, h("div", { class: "page tv-idle" }, exhibit.el, h("div", { class: "stack tv-words" }, words)));
    setTitle(text.title);
    playReplays(exhibit, signal);
  }

  function update() {
    if (engagement()) {
      channel.stop();
      if (engaged?.isConnected) return;
      engaged = deadEnd(text.engaged, text.engagedHelp);
      return fill(root, engaged);
    }
    // Watching one's own match would give up its seat.
    channel.offer(featured.filter((match) => !ownSide(match)));
    offerSkip();
  }

  watchLobby((lobby) => {
    featured = lobby.featured;
    update();
  }, signal);
  // The end of the player's own match may change nothing in the lobby.
  engagements.on("change", update, signal);
}
