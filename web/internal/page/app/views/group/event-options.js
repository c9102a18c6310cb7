// What makes a group an event: a title, more days, and Swiss rounds. It stays folded away for an ordinary lesson.

import { h } from "../../lib/dom.js";
import { group as words } from "../../text/group.js";
import { choice } from "../../ui/fields.js";

const text = words.event;
const maxTitleLength = 60;
const maxRounds = 15;
const dayCounts = ["1", "2", "3", "4", "5", "6", "7"];

/** @typedef {{ title?: string, days?: number, rounds?: number }} EventTerms */

/** @param {EventTerms} terms */
export function summariseEvent({ title, days, rounds }) {
  return [title, rounds && words.rounds(rounds), days && text.dayCount(days)].filter(Boolean).join(" · ") || text.hint;
}

/** @param {() => void} onChange */
export function createEventOptions(onChange) {
  let days = 1;
  const title = h("input", { autocomplete: "off", placeholder: text.titleHint, oninput: checkTitle });
  const rounds = h("input", {
    type: "number",
    min: 1,
    max: maxRounds,
    value: 5,
    required: true,
    disabled: true,
    oninput: onChange,
  });
  const swiss = h(
    "div",
    { class: "stack", hidden: true },
    h("label", { class: "field" }, text.rounds, rounds),
    h("p", { class: "note" }, text.roundsHelp),
  );

  /** The server counts code points, which maxlength does not. */
  function checkTitle() {
    const length = [...title.value.normalize().trim()].length;
    title.setCustomValidity(length > maxTitleLength ? text.tooLong(maxTitleLength) : "");
    onChange();
  }

  /** @param {string} pairing */
  function setPairing(pairing) {
    swiss.hidden = pairing !== "swiss";
    rounds.disabled = pairing !== "swiss";
    onChange();
  }

  /** @param {string} count */
  function setDays(count) {
    days = Number(count);
    onChange();
  }

  const el = h(
    "div",
    { class: "stack event-options" },
    h("label", { class: "field" }, text.title, title),
    choice(
      text.days,
      dayCounts.map((count) => [count, count]),
      "1",
      setDays,
    ),
    choice(text.pairing, Object.entries(text.pairings), "free", setPairing),
    swiss,
  );

  /** @returns {EventTerms} */
  const terms = () => ({
    title: title.value.trim() || undefined,
    days: days > 1 ? days : undefined,
    rounds: !rounds.disabled && rounds.validity.valid ? rounds.valueAsNumber : undefined,
  });
  return { el, terms };
}
