// The front page's dialogs, which are fetched when one is first wanted.

import { fill, h } from "../../lib/dom.js";
import { tab } from "../../lib/storage.js";
import { createMatch } from "../../net/create.js";
import { chosenTerms, strangerWish } from "../../net/terms.js";
import { game } from "../../text/game.js";
import { home as text } from "../../text/home.js";
import { options as optionsText } from "../../text/options.js";
import { openDialog } from "../../ui/dialog.js";
import { choice } from "../../ui/fields.js";
import { createOptions } from "../../ui/options.js";
import { summarise } from "../../ui/presets.js";
import { codeForm } from "./code.js";

/** @import { Level } from "../../net/wire" */

/** @param {() => void} onClose called once the choices are made, so that a search is not sent again for each */
export function chooseOptions(onClose) {
  const { terms: termsText, who: whoText, note } = optionsText.strangers;
  const strangers = h("div", { class: "stack" });

  // Picking rules or a clock also changes which terms are accepted, until the visitor has answered that themselves.
  function showStrangers() {
    const { any, humans } = strangerWish();
    fill(
      strangers,
      choice(termsText.title, Object.entries(termsText.choices), any ? "any" : "mine", (value) =>
        tab.set("anyTerms", value === "any"),
      ),
      choice(whoText.title, Object.entries(whoText.choices), humans ? "people" : "bots", (value) =>
        tab.set("botsToo", value === "bots"),
      ),
      h("p", { class: "note" }, note),
    );
  }

  const options = createOptions(chosenTerms(), (terms) => {
    tab.set("terms", terms);
    showStrangers();
  });
  showStrangers();
  const { title, done: confirm } = optionsText;
  openDialog({ title, content: [options.el, strangers], confirm, cancel: false }).addEventListener("close", onClose);
}

export function chooseLevel() {
  const levels = /** @type {Level[]} */ (Object.keys(game.levels)).map((ai, index) => {
    const marks = [0, 1, 2, 3].map((mark) => h("i", { class: mark <= index && "on" }));
    const onclick = () => {
      dialog.close();
      createMatch({ ...chosenTerms(), ai });
    };
    const strength = h("span", { class: "home-strength" }, marks);
    return h("button", { type: "button", class: "button", onclick }, strength, game.levels[ai]);
  });
  const content = [h("div", { class: "home-ai" }, levels), h("p", { class: "note" }, summarise(chosenTerms()))];
  const dialog = openDialog({ title: text.ai, content });
}

export function askForCode() {
  const { fields, submit } = codeForm();
  const dialog = openDialog({ title: text.code, content: fields, confirm: text.go });
  dialog.addEventListener("submit", submit);
}
