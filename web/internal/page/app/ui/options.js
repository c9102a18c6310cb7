// The control for rules, board size, side and clock.

import { fill, h, setText } from "../lib/dom.js";
import { game } from "../text/game.js";
import { options as text } from "../text/options.js";
import { choice } from "./fields.js";
import { isSuddenDeath, presetOf, presets, rulesWithoutClock, spellOut, suddenDeath } from "./presets.js";

/** @import { Clock, Rules } from "../net/wire" */
/** @typedef {{ rules: Rules, clock?: Clock, side?: string }} Terms */

const clocks = [
  undefined,
  ...[
    [1, 0],
    [3, 2],
    [5, 3],
    [10, 5],
  ].map(([minutes, seconds]) => ({ initialMs: minutes * 60_000, incrementMs: seconds * 1000 })),
  suddenDeath.clock,
];

/** @param {Clock} [clock] one of `clocks` */
const clockName = (clock) => (clock?.shrinkMs ? game.suddenDeath : game.clock(clock));

/**
 * The side is offered only if `initial` has one.
 * @param {Terms} [initial]
 * @param {(terms: Terms) => void} [onChange]
 */
export function createOptions(initial = { rules: presets.standard }, onChange) {
  /** What the controls say. Sudden death brings its own rules, and these come back if another clock is chosen. */
  let terms = { ...initial, rules: rulesWithoutClock(initial) };
  const chosen = () => (terms.clock?.shrinkMs ? { ...terms, ...suddenDeath } : terms);
  const suddenDeathNote = h("p", { class: "callout" }, text.suddenDeath, " ", game.notTraditional);
  const custom = h("div", { class: "stack" });
  const meaning = h("p", { class: "note" });

  /** @param {Partial<Terms>} change */
  function set(change) {
    terms = { ...terms, ...change };
    refresh();
    onChange?.(chosen());
  }

  /** @param {Record<string, string | number>} change */
  const setRules = (change) => set({ rules: { ...terms.rules, ...change } });

  function customFields() {
    const { first, centre, moveLimit, repetition } = terms.rules;
    const oninput = () => limit.validity.valid && setRules({ moveLimit: limit.valueAsNumber });
    const limit = h("input", { type: "number", min: 10, max: 400, required: true, value: moveLimit, oninput });
    return [
      choice(text.first, Object.entries(game.sides), first, (value) => setRules({ first: value })),
      choice(text.centre, Object.entries(text.centres), centre, (value) => setRules({ centre: value })),
      choice(text.repetition, Object.entries(text.repetitions), `${repetition}`, (n) => setRules({ repetition: +n })),
      h("label", { class: "field" }, text.moveLimit, limit),
    ];
  }

  /** @param {string} name */
  function setPreset(name) {
    fill(custom, name === "custom" && customFields());
    const preset = presets[/** @type {keyof typeof presets} */ (name)];
    setRules({ ...preset, points: terms.rules.points });
  }

  /** Greys out the pair of choices that the server would refuse. */
  function refresh() {
    const big = terms.rules.points > 8;
    const opening = terms.rules.centre === "opening";
    for (const input of el.querySelectorAll("input")) {
      if (input.type !== "radio") continue;
      input.disabled = (big && input.value === "opening") || (opening && ["10", "12"].includes(input.value));
    }
    ruleFields.hidden = isSuddenDeath(chosen());
    suddenDeathNote.hidden = !ruleFields.hidden;
    custom.hidden = !custom.hasChildNodes();
    setText(meaning, [...spellOut(terms.rules), big || opening ? text.openingTooBig : ""].join(" "));
  }

  const sizes = ["6", "8", "10", "12"].map((n) => /** @type {[string, string]} */ ([n, n]));
  const times = clocks.map((clock) => /** @type {[string, string]} */ ([clockName(clock), clockName(clock)]));
  const ruleFields = h(
    "div",
    { class: "stack" },
    choice(text.rules, Object.entries(game.presets), presetOf(terms.rules), setPreset),
    custom,
    meaning,
    choice(text.points, sizes, `${terms.rules.points}`, (n) => setRules({ points: +n })),
  );
  /** @param {string} name */
  const setClock = (name) => set({ clock: clocks.find((clock) => clockName(clock) === name) });
  const el = h(
    "div",
    { class: "stack" },
    choice(text.clock, times, clockName(terms.clock), setClock),
    suddenDeathNote,
    ruleFields,
    terms.side && choice(text.side, Object.entries(text.sides), terms.side, (side) => set({ side })),
  );
  fill(custom, presetOf(terms.rules) === "custom" && customFields());
  refresh();
  return { el, terms: chosen };
}
