// Words for the board, the sides and the rules.

/** @import { Clock, Level, Result, Seat, Side } from "../net/wire" */

const sides = { white: "White", black: "Black" };
const levels = { easy: "Easy", medium: "Medium", hard: "Hard", master: "Master" };

/** @param {number} point */
const point = (point) => (point === 0 ? "the centre" : `point ${point}`);

const units = Object.entries({ day: 86_400_000, hour: 3_600_000, minute: 60_000 });

/**
 * A long time in one unit, rounded down. A day and a half is "36 hours".
 * @param {number} ms
 */
function span(ms) {
  const [unit, size] = units.find(([, size]) => ms === size || ms >= 2 * size) ?? ["second", 1000];
  const count = Math.max(0, Math.floor(ms / size));
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}

/** @type {(ms: number, shrinkMs?: number) => string} */
function perMove(ms, shrinkMs) {
  const time = ms % 60_000 ? `${ms / 1000} s` : span(ms);
  return shrinkMs ? `${time} a move, shrinking by ${shrinkMs / 1000} s` : `${time} a move`;
}

export const game = {
  span,
  sides,
  levels,
  /** @param {Level} level */
  ai: (level) => `AI · ${levels[level] ?? level}`,
  /** @param {Seat} seat */
  seatName: (seat) => seat.player?.name ?? (seat.ai ? game.ai(seat.ai) : "Open seat"),
  /**
   * Whoever is making a seat's moves.
   * @param {Seat} seat
   */
  moverName: (seat) => (seat.player && seat.ai ? `AI for ${seat.player.name}` : game.seatName(seat)),
  /** @type {(white: string, black: string) => string} */
  versus: (white, black) => `${white} against ${black}`,

  board: "Board",
  keys: "Arrow keys or digits choose a point. Enter moves its piece.",
  /** @type {(at: number, piece: Side | undefined, movable: boolean) => string} */
  pointLabel: (at, piece, movable) =>
    `${at === 0 ? "Centre" : `Point ${at}`}, ${piece ? `${piece} piece` : "empty"}${movable ? ", can move" : ""}`,
  /** @type {(white: number[], black: number[], empty: number) => string} */
  position: (white, black, empty) => {
    /** @param {number[]} points */
    const list = (points) => points.map((at) => at || "the centre").join(", ");
    return `White on ${list(white)}. Black on ${list(black)}. Empty: ${point(empty)}.`;
  },
  /** @type {(side: Side, from: number, to: number) => string} */
  moved: (side, from, to) => `${sides[side]} moved from ${point(from)} to ${point(to)}.`,

  presets: { standard: "Standard", repetition: "Repetition", opening: "Opening rule", custom: "Custom" },
  suddenDeath: "Sudden death",
  notTraditional: "The shrinking clock is not a traditional rule: it is this site’s way to get a winner.",
  /** @param {number} points */
  points: (points) => `${points} points`,
  /** @param {Clock} [clock] */
  clock: (clock) => {
    if (!clock) return "No clock";
    if (clock.perMoveMs) return perMove(clock.perMoveMs, clock.shrinkMs);
    const { initialMs, incrementMs } = clock;
    const time = initialMs % 60_000 ? `${initialMs / 1000} s` : `${initialMs / 60_000} min`;
    return incrementMs ? `${time} + ${incrementMs / 1000} s` : time;
  },
  /** @param {Side} side */
  opens: (side) => `${sides[side]} moves first.`,
  centre: {
    always: "A piece may enter the centre only from beside the other colour.",
    opening: "In each side’s first two moves, a piece may enter the centre only from beside the other colour.",
  },
  /** @param {number} moves */
  limit: (moves) => `A draw after ${moves} moves, counting both sides.`,
  repetition: "A draw when a position comes up three times.",

  /**
   * Why a match ended.
   * @param {Result} result
   */
  reason: ({ winner, reason }) => {
    const loser = winner === "white" ? sides.black : sides.white;
    return (
      {
        blocked: `${loser} is blocked and cannot move.`,
        resigned: `${loser} resigned.`,
        timeout: `${loser} ran out of time.`,
        forfeit: `${loser} left the match.`,
        move_limit: "The move limit was reached.",
        repetition: "The same position came up three times.",
        agreed: "Both players agreed to a draw.",
        aborted: "It was called off and counts for nobody.",
        abandoned: "Nobody came back to finish it.",
      }[reason] ?? ""
    );
  },

  moves: {
    title: "Moves",
    none: "No moves yet",
    first: "First position",
    previous: "Previous move",
    next: "Next move",
    last: "Latest position",
    byAi: "AI",
  },
};
