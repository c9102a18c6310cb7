import { h } from "../lib/dom.js";
import { holdMs } from "../lib/guard.js";
import { router } from "../shell/router.js";
import { common } from "../text/common.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * A tap outside closes the dialog, unless it is the second half of the double tap that opened it.
 * Closing waits for the click, which would otherwise land on the page beneath.
 * @param {HTMLDialogElement} dialog
 */
function closeOnBackdrop(dialog) {
  const openedAt = performance.now();
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    pressedOutside = target === dialog && performance.now() - openedAt > holdMs;
  });
  dialog.addEventListener("click", ({ target }) => pressedOutside && target === dialog && dialog.close());
}

/**
 * Opens a modal dialog, which closes with the view. Without `confirm` it only has a way out.
 * @param {{ title: string, content?: Child[], confirm?: string, cancel?: string | false, onConfirm?: () => void,
 *   signal?: AbortSignal }} options `signal` closes a question that no longer applies
 */
export function openDialog({ title, content, confirm, cancel, onConfirm, signal }) {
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
  closeOnBackdrop(dialog);
  signal?.addEventListener("abort", () => dialog.close(), { signal: closed.signal });
  router.on("shown", () => dialog.close(), closed.signal);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
