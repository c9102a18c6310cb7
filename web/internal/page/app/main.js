import { connect } from "./net/connection.js";
import { header } from "./shell/header.js";
import { notices } from "./shell/notices.js";
import { followReleases } from "./shell/release.js";
import { startRouter } from "./shell/router.js";
import { applyTheme } from "./shell/settings.js";

applyTheme();
document.body.prepend(header(), notices());
followReleases();
connect();
startRouter();
