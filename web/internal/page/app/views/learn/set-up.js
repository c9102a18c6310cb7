// The explorer's fields for a position of one's own.

import { game } from "../../text/game.js";
import { learn } from "../../text/learn.js";
import { options } from "../../text/options.js";
import { choice } from "../../ui/fields.js";

/** @import { Side } from "../../net/wire" */
/** @import { Place } from "./solver.js" */

const text = learn.explorer;

/**
 * @param {number} points
 * @returns {Place}
 */
export const startOf = (points) => ({ board: `.${"w".repeat(points / 2)}${"b".repeat(points / 2)}`, turn: "white" });

/**
 * @param {() => Place} place
 * @param {(place: Place) => void} onChange
 */
export function setUpFields(place, onChange) {
  /** @param {Partial<Place>} change */
  function set(change) {
    const next = { ...place(), ...change };
    // The server has no opening rule on the larger boards.
    centre.hidden = next.board.length > 9;
    const lifted = !centre.hidden && centre.querySelector("[value=opening]:checked");
    onChange({ ...next, centre: lifted ? "opening" : undefined });
  }

  const now = place();
  const centre = choice(text.centre, Object.entries(text.centres), now.centre ?? "always", () => set({}));
  centre.hidden = now.board.length > 9;
  /** @type {[string, string][]} */
  const sizes = ["6", "8", "10", "12"].map((size) => [size, size]);
  return [
    choice(options.points, sizes, `${now.board.length - 1}`, (size) => set({ board: startOf(Number(size)).board })),
    choice(text.turn, Object.entries(game.sides), now.turn, (turn) => set({ turn: /** @type {Side} */ (turn) })),
    centre,
  ];
}
