// One of the wall's boards, large, with its clocks and moves.

import { fill, h } from "../../lib/dom.js";
import { navigate } from "../../shell/router.js";
import { group as words } from "../../text/group.js";
import { way } from "../learn/desk.js";
import { follow } from "../match/follow.js";
import { createScreen } from "../match/screen.js";

/**
 * @param {string} group
 * @param {string} match
 * @param {AbortSignal} signal
 */
export function closeUp(group, match, signal) {
  const wall = `g/${group}`;
  const following = follow(match.slice(0, 32) || "-", { watchOnly: true, signal });
  const screen = createScreen(following, { signal, extra: way("wall", words.wall.back, wall, "primary") });
  const el = h("div");
  following.events.on("state", () => screen.isConnected || fill(el, screen));
  following.events.on("missing", () => navigate(wall, { replace: true }));
  /** @param {KeyboardEvent} event */
  const onKey = ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && navigate(wall);
  document.addEventListener("keydown", onKey, { signal });
  return el;
}
