// Where the host makes, passes on and revokes the watch link.

import { h, region, setText } from "../../lib/dom.js";
import { group as words } from "../../text/group.js";
import { invite } from "../../text/invite.js";
import { copy } from "../../ui/copy.js";
import { openDialog } from "../../ui/dialog.js";
import { linkTo, loopbackWarning } from "../../ui/invite.js";
import { action } from "../learn/desk.js";
import { embedButton } from "../watch/snippet.js";
import { steer } from "./steer.js";

/** @import { Group } from "../../net/wire" */

const text = words.share;

export function createShare() {
  const body = h("div", { class: "stack" });
  const showBody = region(body, () => body.querySelector("button")?.focus());
  const problem = h("p", { role: "alert" });
  const warnings = text.warnings.map((warning) => h("li", {}, warning));
  const el = h(
    "div",
    { class: "stack share" },
    h("p", {}, text.help),
    h("ul", { class: "callout" }, warnings),
    problem,
    body,
  );
  /** @type {HTMLDialogElement | undefined} */
  let dialog;

  /** @param {boolean} share */
  function setShared(share) {
    setText(problem, "");
    steer({ share }, (words) => setText(problem, words));
  }

  /** @param {string} key */
  function ways(key) {
    const link = linkTo(`w/${key}`);
    const field = h("input", { readonly: true, value: link, "aria-label": text.title });
    field.addEventListener("focus", () => field.select());
    const qr = h("img", { src: `qr.svg?link=${encodeURIComponent(link)}`, alt: text.qr });
    // A proxy that rewrites the host leaves the server unable to vouch for the link.
    qr.addEventListener("error", () => qr.remove());
    // The word that it was copied would be hidden behind the dialog.
    const copyAndClose = () => copy(link).then(() => dialog?.close());
    const embed = embedButton(`w/${key}`, text.embed, { width: 960, height: 600 });
    const revoke = action("close", text.revoke, () => setShared(false), "quiet small");
    return [
      field,
      action("copy", invite.copy, copyAndClose, "primary"),
      qr,
      h("div", { class: "row even" }, embed, revoke),
      loopbackWarning(),
    ];
  }

  return {
    open() {
      setText(problem, "");
      dialog = openDialog({ title: text.title, content: [el] });
    },
    /** @param {Group} group */
    show({ watchKey }) {
      showBody(watchKey, () =>
        watchKey ? ways(watchKey) : action("link", text.make, () => setShared(true), "primary"),
      );
    },
  };
}
