// The form that takes a match as text.

import { fill, h } from "../../lib/dom.js";
import { tab } from "../../lib/storage.js";
import { api } from "../../net/api.js";
import { identity } from "../../net/identity.js";
import { navigate } from "../../shell/router.js";
import { game } from "../../text/game.js";
import { explain } from "../../text/refusals.js";
import { review } from "../../text/review.js";
import { spellOut } from "../../ui/presets.js";

/** @import { Refusal, Rules } from "../../net/wire" */
/** @typedef {Refusal & { token?: string, line?: number, fits?: Rules }} Fault */

const text = review.form;

/**
 * A link that holds the whole match, so that nothing need be stored.
 * @param {string} moves
 */
export const pathOfText = (moves) => `review?${new URLSearchParams({ text: moves })}`;

/**
 * Selects the move at fault, or its whole line if it stands there twice or was written another way.
 * @param {HTMLTextAreaElement} field
 * @param {Fault} fault
 */
function pointAt(field, { token = "", line }) {
  field.focus();
  const lines = field.value.split("\n");
  const written = line ? lines[line - 1] : undefined;
  if (!line || written === undefined) return;
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  const at = written.indexOf(token);
  if (at >= 0 && at === written.lastIndexOf(token)) field.setSelectionRange(start + at, start + at + token.length);
  else field.setSelectionRange(start, start + written.length);
}

/**
 * @param {AbortSignal} signal
 * @param {{ moves: string, fault: Fault }} [refused] a linked text that could not be read
 */
export function pasteForm(signal, refused) {
  const linked = refused?.moves ?? "";
  const problem = h("div", { class: "stack", id: "paste-problem", role: "alert" });
  const field = h("textarea", {
    rows: 7,
    required: true,
    placeholder: text.example,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-describedby": "paste-help paste-problem",
    oninput: () => {
      tab.set("pasted", { player: identity.key, linked, moves: field.value });
      report();
    },
  });

  /** @param {Fault} [fault] */
  function report(fault) {
    field.setAttribute("aria-invalid", `${fault !== undefined}`);
    if (!fault) return fill(problem);
    // Only the server's own words name the move and its place.
    const words = /^(bad_|illegal_)/.test(fault.code) ? fault.message : explain(fault);
    const { fits } = fault;
    const retry = h("button", { type: "button", class: "button", onclick: () => submit(fits) }, text.useFits);
    const rules = fits && h("p", { class: "note" }, [`${game.points(fits.points)}.`, ...spellOut(fits)].join(" "));
    fill(problem, h("div", { class: "callout bad stack" }, h("p", {}, words), fits && [retry, rules]));
    pointAt(field, fault);
  }

  /** @param {Rules} [rules] */
  function submit(rules) {
    // A Rules line in the text would override the rules that were just agreed to.
    const moves = rules ? field.value.replace(/^\W*rules\b.*$/gim, "") : field.value;
    api("review", { body: { text: moves, rules }, signal }).then(
      (answer) => navigate(pathOfText(answer.text)),
      (fault) => signal.aborted || report(fault),
    );
  }

  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  // What was typed outlasts Back and a reload, for the player who typed it.
  const draft = tab.get("pasted");
  field.value = draft?.player === identity.key && draft.linked === linked ? draft.moves : linked;
  report(field.value === linked ? refused?.fault : undefined);
  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, text.title),
    h("p", {}, text.lead),
    h(
      "form",
      { class: "card stack", onsubmit },
      h("label", { class: "field" }, text.label, field),
      h("p", { class: "note", id: "paste-help" }, text.help),
      problem,
      h("button", { class: "button primary large" }, text.submit),
    ),
  );
}
