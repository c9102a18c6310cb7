// Words for choosing between the two kinds of invitation, and for slow matches.

export const slow = {
  choose: {
    title: "Invite a friend",
    name: "Your name, so that your friend knows who is inviting",
    now: { title: "Play now", help: "You are both online. If one of you leaves, the AI stands in." },
    slow: { title: "Take your time", help: "Move whenever it suits you. Each of you has 7 days for a move." },
  },

  host: {
    help: "Send the link, and close this page if you like. The invitation waits 14 days.",
    notComing: "Is your friend not online? Keep the same link, and take up to 7 days for each move.",
    makeSlow: "Take your time",
    madeSlow: "The same link now leads to a match that waits for you both.",
  },

  /** @param {string} allowance */
  guest: (allowance) =>
    `Take your time: you need not be online together. Each of you has ${allowance} for a move. Come back by this link.`,

  /** @type {(white: string, whiteWins: number, black: string, blackWins: number) => string} */
  score: (white, whiteWins, black, blackWins) => `Wins so far: ${white} ${whiteWins}, ${black} ${blackWins}.`,
  ownSeat: "Is one of them yours? Open this link in the browser that you played in, or bring your player here.",
  restore: "Bring my player here",

  saveCode: { why: "Some browsers forget you after a week away.", link: "Save your player code" },

  confirm: {
    question: "Send this move?",
    send: "Send move",
    undo: "Undo",
    first: "Send your move, or undo it.",
    setting: "Confirm each move",
  },

  /** @param {string} name */
  tell: (name) => `Tell ${name}`,
  /** What the friend is sent, before the link. */
  news: {
    turn: "It is your turn in our match of Mū Tōrere.",
    over: "Our match of Mū Tōrere is over.",
    rematch: "Shall we play Mū Tōrere again?",
  },
  /** @param {string} name */
  next: (name) => `Next: your turn against ${name}`,
};
