import { device, tab } from "./lib/storage.js";
import { connect, server, session } from "./net/connection.js";
import { connectOnceChosen } from "./net/player.js";
import { engagement } from "./net/seat.js";
import { currentSeek } from "./net/seek.js";
import { arrivalNotice } from "./shell/arrival.js";
import { footer, header } from "./shell/header.js";
import { notices } from "./shell/notices.js";
import { followReleases } from "./shell/release.js";
import { startRouter } from "./shell/router.js";
import { applyTheme } from "./shell/settings.js";

/** Whether the tab is seeking, or has a seat in a live match or its invitation. */
function isAwaited() {
  const { you, match } = session.followed ?? {};
  return Boolean(currentSeek() || engagement() || (you && match?.status !== "over" && !match?.slow));
}

applyTheme();
document.body.prepend(header(), notices(), arrivalNotice());
document.getElementById("main")?.after(footer());
followReleases();
connectOnceChosen(() => connect(isAwaited));
startRouter();

// Notifications are fetched for a player who has had them, and for a search, during which they are offered.
const loadNotifications = () => import("./shell/notify.js").catch(() => {});
if (device.get("notify") !== undefined) loadNotifications();
server.on("seeking", loadNotifications);

// A member of a group keeps their place through a refresh on any view.
if (tab.get("entered")) {
  import("./views/group/membership.js").then(
    ({ resume }) => resume(),
    () => {},
  );
}
