import { h } from "../../lib/dom.js";
import { common } from "../../text/common.js";
import { explain } from "../../text/refusals.js";

/**
 * Says why something did not load, with a way to try again.
 * @param {unknown} refusal
 * @param {() => void} onclick
 */
export const failure = (refusal, onclick) =>
  h(
    "div",
    { class: "callout bad stack", role: "alert" },
    h("p", {}, explain(refusal)),
    h("button", { class: "button", onclick }, common.tryAgain),
  );
