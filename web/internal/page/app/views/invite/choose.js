// The first step of inviting a friend: which kind of match, and under what name.

import { h } from "../../lib/dom.js";
import { createMatch } from "../../net/create.js";
import { identity, own } from "../../net/identity.js";
import { slow as words } from "../../text/slow.js";
import { openDialog } from "../../ui/dialog.js";
import { nameField } from "../../ui/fields.js";
import { rulesWithoutClock } from "../../ui/presets.js";
import { playUnder } from "../players/name.js";

/** @import { Terms } from "../../ui/options.js" */

const text = words.choose;

/** @type {HTMLDialogElement | undefined} */
let dialog;

/**
 * A slow match has its own clock. With no colour chosen, the friend moves first, and so can play as soon as they join.
 * @param {Terms} terms
 */
const slowTerms = (terms) => ({
  rules: rulesWithoutClock(terms),
  side: terms.side === "random" ? undefined : terms.side,
  slow: true,
});

/**
 * Asks, and then makes the invitation and opens it.
 * @param {Terms} terms
 */
export function chooseInvitation(terms) {
  if (dialog?.open) return;
  const name = identity.name || own().get("nameAsked") ? undefined : nameField(text.name);

  /** @param {Parameters<typeof createMatch>[0]} fields */
  async function invite(fields) {
    if (name && !name.input.reportValidity()) return;
    dialog?.close();
    if (name) {
      const named = await playUnder(name.input.value);
      if (!named) return;
      own().set("nameAsked", true);
    }
    createMatch(fields);
  }

  /** @type {(kind: "now" | "slow", fields: Parameters<typeof createMatch>[0]) => HTMLElement} */
  function option(kind, fields) {
    const id = `invite-${kind}`;
    const props = { type: "button", class: "button primary large", "aria-describedby": id };
    const button = h("button", { ...props, onclick: () => invite(fields) }, text[kind].title);
    return h("div", { class: "stack" }, button, h("p", { class: "note", id }, text[kind].help));
  }

  const options = [option("now", terms), option("slow", slowTerms(terms))];
  // Enter would close the dialog with nothing chosen.
  name?.input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    options[0].querySelector("button")?.focus();
  });
  dialog = openDialog({ title: text.title, content: [name?.el, ...options] });
}
