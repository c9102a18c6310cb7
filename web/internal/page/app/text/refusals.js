// Why the server said no, by its code or its narrower reason.

/** @type {Record<string, string>} */
const refusals = {
  centre_rule: "To enter the centre, a piece must be next to one of the other colour.",
  not_adjacent: "That piece is not next to the empty point.",
  not_your_piece: "That is not your piece.",
  occupied: "That point is taken. Slide to the empty one.",
  not_your_turn: "It is not your turn yet.",
  stale_ply: "The board changed just then. Have another look.",
  not_playing: "This match is not being played.",
  not_seated: "You are not playing in this match.",
  not_found: "Nothing has that code. It may be mistyped, or too old.",
  not_allowed: "That cannot be done just now.",
  in_match: "You are already playing another match. Finish that one first.",
  begun: "Your friend has just joined, so the match has begun.",
  banned: "The people who run this site have stopped you from starting games for now. See About to reach them.",
  declined: "Your opponent has already said no to that.",
  repeated: "You have asked that enough times for now.",
  ended: "The group has ended.",
  room_full: "There is no room left.",
  bad_name: "That name is too long.",
  bad_rules: "Those options do not go together.",
  too_many_matches: "You have too many unfinished matches. Finish or cancel one first.",
  opponent_full: "Your opponent has too many unfinished matches to start another.",
  too_many_groups: "You are hosting too many groups. End one first.",
  seat_sockets: "This match is open in too many of your tabs. Close some.",
  rate_limited: "That was too fast. Wait a moment and try again.",
  no_shows:
    "It looks as if you were away when your last matches began. No harm done: the search is taking a short break.",
  seek_gone: "That player is no longer free. Try another, or choose Play a stranger.",
  own_seek: "That is your own search, from another tab or device.",
  store_full: "The server has no room for new matches just now.",
  damaged: "The server cannot read its record of this.",
  unavailable: "The server is having trouble. Try again in a moment.",
  offline: "There is no connection. Try again when it is back.",
};

/**
 * Plain words for a refusal. One that is new to this page keeps the server's own.
 * @param {any} refusal
 * @returns {string}
 */
export const explain = (refusal) =>
  refusals[refusal?.reason] ?? refusals[refusal?.code] ?? (refusal?.message || refusals.unavailable);
