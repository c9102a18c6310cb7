// The rule sets that have names, and rules in words.

import { game } from "../text/game.js";

/** @import { Clock, Rules } from "../net/wire" */

/** @type {Rules} */
const standard = { points: 8, first: "white", centre: "always", moveLimit: 50, repetition: 0 };

/** @satisfies {Record<string, Rules>} */
export const presets = {
  standard,
  repetition: { ...standard, first: "black", repetition: 3, moveLimit: 60 },
  opening: { ...standard, first: "black", centre: "opening" },
};

/**
 * The preset that these rules are, on any size of board.
 * @param {Rules} rules
 */
export function presetOf(rules) {
  const keys = /** @type {const} */ (["first", "centre", "moveLimit", "repetition"]);
  const names = /** @type {(keyof typeof presets)[]} */ (Object.keys(presets));
  return names.find((name) => keys.every((key) => presets[name][key] === rules[key])) ?? "custom";
}

/** This site's way to get a winner: the standard rules, with a clock that shrinks until somebody slips. */
export const suddenDeath = {
  rules: { ...standard, moveLimit: 400 },
  clock: { initialMs: 10_000, incrementMs: 0, perMoveMs: 10_000, shrinkMs: 300 },
};

/** @param {{ rules: Rules, clock?: Clock }} terms */
export const isSuddenDeath = ({ rules, clock }) =>
  clock?.perMoveMs === suddenDeath.clock.perMoveMs &&
  clock.shrinkMs === suddenDeath.clock.shrinkMs &&
  Object.entries(suddenDeath.rules).every(([key, value]) => rules[/** @type {keyof Rules} */ (key)] === value);

/**
 * The rules to play where the chosen clock does not apply. Sudden death's long limit makes sense only with its clock.
 * @param {{ rules: Rules, clock?: Clock }} terms
 */
export const rulesWithoutClock = (terms) => (isSuddenDeath(terms) ? standard : terms.rules);

/**
 * As in "Standard · 8 points · No clock".
 * @param {{ rules: Rules, clock?: Clock }} terms
 */
export function summarise({ rules, clock }) {
  if (isSuddenDeath({ rules, clock })) return `${game.suddenDeath} · ${game.clock(clock)}`;
  return [game.presets[presetOf(rules)], game.points(rules.points), game.clock(clock)].join(" · ");
}

/**
 * A sentence for each rule that can differ.
 * @param {Rules} rules
 */
export const spellOut = (rules) => [
  game.opens(rules.first),
  game.centre[rules.centre],
  game.limit(rules.moveLimit),
  ...(rules.repetition ? [game.repetition] : []),
];
