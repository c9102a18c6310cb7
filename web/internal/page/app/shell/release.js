// Moves an open tab to a new release, at a moment when that loses nothing.

import { config } from "../lib/config.js";
import { tab } from "../lib/storage.js";
import { server, session } from "../net/connection.js";
import { currentSeek } from "../net/seek.js";
import { here, router } from "./router.js";

/** Two releases may run side by side for a while, and a reload may land on the old one again. */
const minGapMs = 5 * 60_000;

function reloadIfStale() {
  // Without a connection, a reload would end on the browser's own error page.
  if (session.status !== "online") return;
  const build = session.welcome?.build;
  if (!build || build === config.build || currentSeek()) return;
  const { you, match } = session.followed ?? {};
  if (you && match?.status !== "over" && !match?.slow) return;
  if (Math.abs(Date.now() - (tab.get("reloadedAt") ?? 0)) < minGapMs) return;
  tab.set("reloadedAt", Date.now());
  location.reload();
}

export function followReleases() {
  router.on("shown", reloadIfStale);
  server.on("ready", () => {
    const idle = here() === "" && !document.querySelector("dialog[open], input:focus");
    if (idle) reloadIfStale();
  });
}
