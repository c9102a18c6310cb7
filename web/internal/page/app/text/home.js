// Words of the front page.

export const home = {
  tagline: "The Māori game of the eight-pointed star. Slide your pieces until the other side cannot move.",
  learn: "New here? Learn in two minutes",
  stranger: "Play a stranger",
  /** @param {string} terms */
  strangerTerms: (terms) => `${terms} · No account`,
  friend: "Invite a friend",
  device: "Two on this device",
  ai: "Play the AI",
  /** @param {string[]} changes */
  options: (changes) => `Options: ${changes.join(" · ") || "rules, board, clock"}`,

  seeking: "Looking for an opponent…",
  stop: "Stop looking",
  /** @param {string} name */
  seenAs: (name) => `Strangers see you as ${name}.`,
  alone: "Nobody else is waiting just now. We will keep looking while you warm up.",
  warmUp: "Warm up against the AI",

  code: "Enter a code",
  codeHint: "or a link",
  go: "Go",
  badCode: "A match’s code has 10 letters and digits, and a group’s has 6. Check it and try again.",

  unfinished: "Your unfinished matches",
  /** @param {string} name */
  against: (name) => `Against ${name}`,
  invitation: "Your invitation",
  waiting: "Waiting for the other player",
  awaited: "Waiting for you",
  yourTurn: "Your turn",
  theirTurn: "Their turn",
  /** @type {(turn: string, time: string) => string} */
  timeLeft: (turn, time) => `${turn} · ${time} left`,
  carryOn: "Carry on",

  live: "Playing now",
  watchAll: "Watch live",
  noLive: "No public match is on just now. Start one, and it will show here.",
};
