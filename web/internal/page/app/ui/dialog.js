import { h } from "../lib/dom.js";
import { router } from "../shell/router.js";
import { common } from "../text/common.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * Opens a modal dialog, which closes with the view. Without `confirm` it only has a way out.
 * @param {{ title: string, content?: Child[], confirm?: string, cancel?: string | false, onConfirm?: () => void }} options
 */
export function openDialog({ title, content, confirm, cancel, onConfirm }) {
  const dialog = h("dialog", { "aria-label": title });
  const way = cancel ?? (confirm ? common.cancel : common.close);
  const buttons = h(
    "div",
    { class: "row end" },
    way && h("button", { type: "button", class: "button", onclick: () => dialog.close() }, way),
    confirm && h("button", { class: "button primary" }, confirm),
  );
  const form = h(
    "form",
    { method: "dialog", class: "stack", onsubmit: onConfirm },
    h("h2", {}, title),
    content,
    buttons,
  );
  dialog.append(form);
  const closed = new AbortController();
  dialog.addEventListener("close", () => {
    closed.abort();
    dialog.remove();
  });
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
  router.on("shown", () => dialog.close(), closed.signal);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
