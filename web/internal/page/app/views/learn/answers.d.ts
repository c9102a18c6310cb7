// What the learning routes and the record answer. For the type checker only.

import type { Match, Result, Rules, Side } from "../../net/wire";

export type Value = "win" | "draw" | "loss";

/** `distance` counts both sides' moves up to the block. */
export interface Worth {
  value: Value;
  distance?: number | null;
}

export interface Choice extends Worth {
  move: string;
  board: string;
}

export interface Analysis extends Worth {
  board: string;
  turn: Side;
  moves: Choice[];
  stuck: { move: string; reason: string }[];
}

export interface Puzzle {
  kind: string;
  seed: number;
  points: number;
  board: string;
  turn: Side;
  winIn?: number;
}

export interface ReviewedMove {
  move: string;
  side: Side;
  board: string;
  before: Value;
  after: Value;
  blunder: boolean;
  better: string[];
  standIn: boolean;
}

export interface Review {
  /** Added by the page: how the match counts, if that is not what its result says. */
  verdict?: string;
  rules: Rules;
  start: string;
  moves: ReviewedMove[];
  /** A pasted text may give its result with no reason. */
  result?: Result | { winner?: Side; reason: "unstated" };
  text: string;
}

export interface PastMatch extends Match {
  you: Side | "both";
  outcome: Value | "none";
  practice?: boolean;
}

export interface PlayerRecord {
  wins: number;
  draws: number;
  losses: number;
  matches: PastMatch[];
  next?: string;
  /** Those that the player hosts. A node of the first release leaves it out. */
  groups?: { id: string; title?: string; createdAt: number }[];
}
