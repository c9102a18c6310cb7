import { common } from "../text/common.js";
import { deadEnd } from "../ui/dead-end.js";

/** @param {import("../shell/router.js").View} view */
export default function missing({ root }) {
  root.append(deadEnd(common.missing.title, common.missing.help));
}
