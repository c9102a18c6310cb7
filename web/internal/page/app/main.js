import { tab } from "./lib/storage.js";
import { connect } from "./net/connection.js";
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

// A member of a group keeps their place through a refresh on any view.
if (tab.get("entered")) {
  import("./views/group/membership.js").then(
    ({ resume }) => resume(),
    () => {},
  );
}
