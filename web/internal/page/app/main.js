import { device, tab } from "./lib/storage.js";
import { connect, server } from "./net/connection.js";
import { connectOnceChosen } from "./net/player.js";
import { engagement } from "./net/seat.js";
import { header } from "./shell/header.js";
import { notices } from "./shell/notices.js";
import { followReleases } from "./shell/release.js";
import { startRouter } from "./shell/router.js";
import { applyTheme } from "./shell/settings.js";

applyTheme();
document.body.prepend(header(), notices());
followReleases();
connectOnceChosen(() => connect(() => Boolean(engagement())));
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
