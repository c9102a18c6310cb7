// /embed/tv: one public match after another, and replays in between.

import { watchLobby } from "../net/lobby.js";
import { createChannel } from "../views/watch/channel.js";
import { createExhibit } from "../views/watch/exhibit.js";
import { playReplays } from "../views/watch/replays.js";
import { watchMatch } from "./board.js";
import { display, forever } from "./frame.js";

/** @type {(id: string, signal: AbortSignal) => void} */
function live(id, signal) {
  watchMatch(id, { onState: channel.report, onMissing: () => channel.drop(), signal });
}

/** @param {AbortSignal} signal */
function idle(signal) {
  const exhibit = createExhibit({ target: "_blank" });
  display(exhibit.el);
  playReplays(exhibit, signal);
}

const channel = createChannel({ live, idle }, forever);
watchLobby(({ featured }) => channel.offer(featured), forever);
