// The server's JSON shapes, as package wire defines them. For the type checker only.

export type Side = "white" | "black";
export type Level = "easy" | "medium" | "hard" | "master";
export type OfferKind = "draw" | "takeback" | "rematch";

export interface Player {
  id: string;
  name: string;
  bot?: boolean;
}

export interface Rules {
  points: number;
  first: Side;
  centre: "always" | "opening";
  moveLimit: number;
  repetition: number;
}

export interface Clock {
  initialMs: number;
  incrementMs: number;
  perMoveMs?: number;
  shrinkMs?: number;
}

export interface Seat {
  player?: Player;
  ai?: Level;
  aiMoves?: number;
  connected: boolean;
  clockMs?: number;
  takeoverInMs?: number;
  claimInMs?: number;
  left?: boolean;
}

export interface Result {
  winner?: Side;
  reason: string;
}

export interface Match {
  id: string;
  version: number;
  status: "waiting" | "playing" | "over";
  public: boolean;
  kind: "public" | "private" | "ai" | "group";
  group?: string;
  rules: Rules;
  clock?: Clock;
  board: string;
  turn: Side;
  moves: string[];
  legal: string[];
  white: Seat;
  black: Seat;
  takeover: boolean;
  slow?: boolean;
  running?: Side;
  paused?: boolean;
  firstMoveInMs?: number;
  given?: number;
  aiPlies?: number[];
  offer?: { kind: OfferKind; by: Side };
  result?: Result;
  previous?: string;
  next?: string;
  score?: { white: number; black: number; draws: number };
  createdAt: number;
  endedAt?: number;
}

export interface State {
  you?: Side | "both";
  match: Match;
  outlook?: Outlook;
}

export interface Outlook {
  value: "win" | "draw" | "loss";
  distance: number | null;
  safe: number;
  slips: number[];
}

export interface Reaction {
  match: string;
  say: "hello" | "good_move" | "oops" | "thanks" | "good_game";
  by: Side;
}

export interface MyMatch extends Pick<Match, "id" | "status" | "kind" | "group" | "previous" | "offer" | "slow"> {
  you: Side | "both";
  yourTurn: boolean;
  timeLeftMs?: number;
  /** Added by the page: when the move that is due in a slow match runs out of time, by `Date.now`. */
  dueAt?: number;
  standIn?: boolean;
  opponent?: Player;
  opponentConnected: boolean;
  ai?: Level;
}

export interface Seek {
  id: string;
  name: string;
  bot?: boolean;
  rules: Rules;
  clock: Clock;
}

export interface Lobby {
  online: number;
  playing: number;
  featured: Match[];
  seeks: Seek[];
}

export interface Welcome {
  token: string;
  player: Player;
  publicName: string;
  matches: string[];
  build: string;
}

export interface Refusal {
  code: string;
  reason?: string;
  message: string;
  ref?: string;
  retryInMs?: number;
}

export interface Member {
  player: Player;
  wins: number;
  draws: number;
  losses: number;
  playing?: boolean;
  seeking?: boolean;
  points: number;
  buchholz: number;
  place?: number;
  opponent?: string;
  bye?: boolean;
  present?: boolean;
}

export interface GroupMatch {
  id: string;
  board: string;
  turn: Side;
  white: string;
  black: string;
}

export interface FinishedMatch {
  id: string;
  round?: number;
  white: string;
  black: string;
  result: Result;
  whiteOutcome: "win" | "draw" | "loss" | "none";
  blackOutcome: "win" | "draw" | "loss" | "none";
  standIn?: Side | "both";
}

export interface Group {
  /** A watcher does not get it. */
  id?: string;
  title?: string;
  status: "open" | "paused" | "ended";
  rules: Rules;
  clock?: Clock;
  locked: boolean;
  hideStandings: boolean;
  members: Member[];
  matches?: GroupMatch[];
  finished?: FinishedMatch[];
  rounds?: number;
  round: number;
  closesAt: number;
  final: boolean;
  watchKey?: string;
  removed?: Member[];
}

export interface GroupState {
  host: boolean;
  group: Group & { id: string };
}

/** What the server sends, by type. */
export interface Incoming {
  welcome: Welcome;
  state: State;
  watchers: { match: string; count: number };
  reaction: Reaction;
  announcement: { text: string };
  group: GroupState;
  event: { group: Group };
  lobby: Lobby;
  unsubscribed: { topic: string; reason?: string };
  removed: { group: string };
  error: Refusal;
  me: { matches: MyMatch[] };
  paired: { match: string };
  seeking: { id?: string };
  cancelled: object;
  left: object;
  pong: object;
}

export type Outgoing = { type: string } & Record<string, unknown>;
