// Where things are, on a square from -100 to 100.

/** @import { Side } from "../../net/wire" */

const ringRadius = 67;

/** @typedef {{ points: number, bottom: Side }} Layout */

/**
 * A place in the direction of a point, which may be a fraction: between two arms.
 * The board is turned so that the side at the bottom starts there.
 * @param {Layout} layout
 * @param {number} point
 * @param {number} radius
 * @returns {[x: number, y: number]}
 */
export function polar({ points, bottom }, point, radius) {
  const angle = 2 * Math.PI * ((point - 0.5) / points + (bottom === "white" ? 0.25 : 0.75));
  return [+(radius * Math.sin(angle)).toFixed(2), +(-radius * Math.cos(angle)).toFixed(2)];
}

/**
 * @param {Layout} layout
 * @param {number} point
 */
export const place = (layout, point) => polar(layout, point, point === 0 ? 0 : ringRadius);

/** @param {Layout} layout */
export const pieceRadius = ({ points }) => (points > 10 ? 11 : points > 8 ? 12 : 13);
