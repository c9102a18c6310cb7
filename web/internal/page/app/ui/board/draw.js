// The board's shapes. Colours are in draw.css.

import { svg } from "../../lib/dom.js";
import { ends } from "../../lib/notation.js";
import { pieceRadius, place, polar } from "./geometry.js";

/** @import { Side } from "../../net/wire" */
/** @import { Layout } from "./geometry.js" */

const tipRadius = 98;

/**
 * @param {Layout} layout
 * @param {number} point
 * @param {string} className
 * @param {number} [margin] beyond a piece's edge
 */
export function drawRing(layout, point, className, margin = 2.6) {
  const [cx, cy] = place(layout, point);
  return svg("circle", { class: className, cx, cy, r: pieceRadius(layout) + margin });
}

/**
 * The star, with the lines that pieces slide along.
 * @param {Layout} layout
 * @param {boolean} numbered
 */
export function drawStar(layout, numbered) {
  const arms = Array.from({ length: layout.points }, (_, i) => i + 1);
  /** @param {number} point */
  const tip = (point) => polar(layout, point, tipRadius);
  /** @param {number} point */
  const notch = (point) => polar(layout, point + 0.5, 39 + 1.6 * layout.points);
  /** @param {number} point */
  const number = (point) => {
    const [x, y] = polar(layout, point, 42);
    return [svg("circle", { class: "badge", cx: x, cy: y, r: 5.2 }), svg("text", { x, y, dy: "0.35em" }, point)];
  };
  const ground = [
    svg("circle", { class: "sea", r: 100 }),
    svg("circle", { class: "shore", r: 96.5 }),
    svg("polygon", { class: "track", points: arms.map((arm) => place(layout, arm)).join(" ") }),
    svg("polygon", { class: "star", points: arms.map((arm) => `${tip(arm)} ${notch(arm)}`).join(" ") }),
    svg("path", { class: "facet", d: arms.map((arm) => `M0 0L${tip(arm)}L${notch(arm)}z`).join("") }),
    svg("path", { class: "spoke", d: arms.map((arm) => `M0 0L${place(layout, arm)}`).join("") }),
    ...[0, ...arms].map((point) => drawRing(layout, point, "socket", point === 0 ? 3.5 : 1.4)),
  ];
  return { ground, numbers: numbered ? arms.flatMap(number) : [] };
}

/**
 * A piece at the origin. White bears a ring and Black a diamond, so colour is never the only sign.
 * @param {Side} side
 * @param {number} r
 */
export function drawPiece(side, r) {
  const sign = r * 0.42;
  return svg(
    "g",
    { class: `piece ${side}` },
    svg("circle", { class: "shadow", r, cy: r * 0.14 }),
    svg("circle", { class: "rim", r }),
    svg("circle", { class: "face", r: r * 0.86, cy: -r * 0.06 }),
    side === "white"
      ? svg("circle", { class: "sign", r: sign, cy: -r * 0.06 })
      : svg("path", { class: "sign", d: `M0 ${-sign - r * 0.06}l${sign} ${sign} ${-sign} ${sign} ${-sign} ${-sign}z` }),
  );
}

/**
 * One piece as an icon, to stand beside a name.
 * @param {Side} side
 */
export const pieceIcon = (side) =>
  svg("svg", { class: "piece-icon", viewBox: "-16 -15.5 32 32", "aria-hidden": true }, drawPiece(side, 14));

/**
 * A shape laid along a move.
 * @param {Layout} layout
 * @param {string} move
 * @param {string} className
 * @param {(length: number) => string} outline as if the move went from the origin to the right
 */
function drawAlong(layout, move, className, outline) {
  const [[x1, y1], [x2, y2]] = ends(move).map((point) => place(layout, point));
  const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const d = outline(Math.hypot(x2 - x1, y2 - y1));
  return svg("path", { class: className, d, transform: `translate(${x1} ${y1}) rotate(${degrees})` });
}

/**
 * A bad move's shaft is broken, since many people cannot tell its red from a good one's green.
 * @type {(layout: Layout, move: string, tone: string) => SVGPathElement}
 */
export const drawArrow = (layout, move, tone) =>
  drawAlong(layout, move, `arrow ${tone}`, (end) => {
    const neck = end - 14;
    if (tone !== "bad") return `M8 -2.4H${neck}V-7.5l11 7.5l-11 7.5V2.4H8z`;
    let outline = `M${neck} -7.5l11 7.5l-11 7.5z`;
    for (let x = neck - 6.5; x > 7; x -= 6.5) outline += `M${x} -2.4h4v4.8h-4z`;
    return outline;
  });

/**
 * The way that a movable piece would go, so that the board explains itself without words.
 * @type {(layout: Layout, move: string) => SVGPathElement}
 */
export const drawWay = (layout, move) =>
  drawAlong(layout, move, "way", (end) => `M0 -1.3H${end - 11}V-4l7 4l-7 4V1.3H0z`);

/**
 * The last move's wake, which widens towards the piece.
 * @type {(layout: Layout, move: string) => SVGPathElement}
 */
export const drawTrail = (layout, move) =>
  drawAlong(layout, move, "trail", (end) => `M0 -2a2 2 0 0 0 0 4L${end} 10V-10z`);
