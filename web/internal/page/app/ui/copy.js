import { h } from "../lib/dom.js";
import { invite } from "../text/invite.js";
import { openDialog } from "./dialog.js";
import { toast } from "./toast.js";

/**
 * Plain HTTP has no clipboard API, but the older command still works there.
 * @param {string} value
 */
function copyBySelection(value) {
  const focused = document.activeElement;
  const field = h("textarea", { class: "unseen", readonly: true }, value);
  (focused?.closest("dialog") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/**
 * Copies text and says so, or else shows it for copying by hand.
 * @param {string} value
 * @param {string} [done] what to say
 */
export async function copy(value, done = invite.copied) {
  try {
    await navigator.clipboard.writeText(value);
  } catch {
    if (!copyBySelection(value)) {
      const field = h("textarea", { readonly: true, "aria-label": invite.copyByHand }, value);
      openDialog({ title: invite.copyByHand, content: [field] });
      return field.select();
    }
  }
  toast(done);
}
