// One of the wall's boards, large, with its clocks, moves and commentary.

import { fill, h, setText } from "../../lib/dom.js";
import { navigate } from "../../shell/router.js";
import { game } from "../../text/game.js";
import { group as words } from "../../text/group.js";
import { action, way } from "../learn/desk.js";
import { follow } from "../match/follow.js";
import { createScreen } from "../match/screen.js";
import { confirmStop } from "./matches.js";

/** @import { Group } from "../../net/wire" */

/**
 * @param {string} wall the address to go back to
 * @param {string} id the match
 * @param {{ onStop?: (match: string) => void, signal: AbortSignal }} options only the host has `onStop`
 */
export function createCloseUp(wall, id, { onStop, signal }) {
  const following = follow(id.slice(0, 32) || "-", { watchOnly: true, signal });
  const finished = new AbortController();
  // A match knows only the names that its players began with. The group's follow renames, and tell namesakes apart.
  const names = h("p", { class: "note" });
  const askToStop = () => onStop && confirmStop(names.textContent, () => onStop(id), finished.signal);
  const stop = action("flag", words.matches.stopConfirm, askToStop, "quiet small");
  const extra = h("div", { class: "stack" }, names, way("wall", words.wall.back, wall, "primary"), onStop && stop);
  const screen = createScreen(following, { signal, extra });
  const el = h("div");
  following.events.on("state", () => screen.isConnected || fill(el, screen));
  following.events.on("missing", () => navigate(wall, { replace: true }));
  /** @param {KeyboardEvent} event */
  const onKey = ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && navigate(wall);
  document.addEventListener("keydown", onKey, { signal });

  /** @param {Group} group */
  function show(group) {
    const running = group.matches?.find((match) => match.id === id);
    const listed = running ?? group.finished?.find((match) => match.id === id);
    setText(names, listed ? game.versus(listed.white, listed.black) : "");
    names.hidden = !listed;
    stop.hidden = !running;
    if (listed && !running) finished.abort();
  }

  return { el, show };
}
