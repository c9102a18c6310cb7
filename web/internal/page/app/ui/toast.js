// Passing words: seen and heard, or for screen readers alone.

import { fill, h, setSentence } from "../lib/dom.js";
import { explain } from "../text/refusals.js";

const toasts = h("div", { class: "toasts", role: "status" });
const spoken = h("div", { class: "unseen", id: "spoken", role: "log" });
document.body.append(toasts, spoken);

/** @param {string} message */
export function toast(message) {
  const words = h("p");
  setSentence(words, message);
  fill(toasts, words);
  setTimeout(() => words.toggleAttribute("hidden", true), 2500 + 50 * message.length);
}

/** @param {unknown} refusal what `request` or `api` rejected with */
export const toastRefusal = (refusal) => toast(explain(refusal));

/**
 * Tells screen readers, in order, without showing anything.
 * @param {string} message
 */
export function announce(message) {
  spoken.append(h("p", {}, message));
  if (spoken.childElementCount > 6) spoken.firstElementChild?.remove();
}
