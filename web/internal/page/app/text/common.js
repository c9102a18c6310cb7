// Words that every view shares.

export const common = {
  name: "Mū Tōrere",
  skip: "Skip to the content",
  menu: "Menu",
  cancel: "Cancel",
  close: "Close",
  tryAgain: "Try again",
  toFront: "Go to the front page",
  notLoaded: "This page did not load",
  unreachable: "The game cannot be reached just now. This page will open as soon as the connection is back.",
  missing: { title: "There is no page here", help: "The link may be mistyped or cut short." },

  /** By path. */
  nav: { "": "Play", tv: "Watch", learn: "Learn", puzzles: "Puzzles", me: "My games" },
  more: "More",
  footer: { rules: "Rules", explore: "Explorer", host: "For teachers", about: "About" },

  status: { connecting: "Connecting", online: "Connected", offline: "Reconnecting", blocked: "Blocked" },

  notices: {
    offline: "No connection. Reconnecting…",
    blocked:
      "This network seems to block WebSockets, which live play needs. Try another network, or ask whoever runs this one to allow them for this site.",
    seeking: "Looking for an opponent…",
    stop: "Stop",
    heldUp: "The search for an opponent will go on when your match is over.",
    searchEnded: "The search for an opponent has stopped.",
    back: "Back to the match",
    open: "Go to the match",
  },

  arrival: {
    /** @param {string} name */
    waiting: (name) => `${name} wants a match.`,
    play: "Play them",
    notNow: "Not now",
  },

  /** Why a match calls for its player. Each is given the opponent's name. */
  calls: {
    /** @param {string} name */
    friend: (name) => `Your friend is waiting. ${name} is ready.`,
    /** @param {string} name */
    rematch: (name) => `Rematch? ${name} wants to play again.`,
    /** @param {string} name */
    rematchBegun: (name) => `${name} is waiting for you in the rematch.`,
    /** @param {string} name */
    draw: (name) => `${name} offers a draw.`,
    /** @param {string} name */
    takeback: (name) => `${name} asks to take back a move.`,
    /** @param {string} name */
    standIn: (name) => `The AI is playing in your place against ${name}.`,
    /** @param {string} name */
    turn: (name) => `Your turn against ${name}.`,
    /** @param {string} name */
    running: (name) => `Your match against ${name} is still on.`,
  },
  /** For the match in which the tab has its seat. */
  followedCalls: { turn: "It is your turn in your match.", running: "Your match is still on." },

  leaveSeat: {
    title: "Leave your match?",
    /** @param {string} name */
    help: (name) => `You are still playing ${name}. If you leave and stay away, the match counts as your loss.`,
    stay: "Keep playing",
    leave: "Leave",
  },

  settings: {
    open: "Name and settings: ",
    title: "Name and settings",
    name: "Your name",
    /** @param {number} most */
    tooLong: (most) => `A name can have up to ${most} letters.`,
    /** @param {string} generated */
    strangersSee: (generated) =>
      `Friends and classmates see the name you type. Strangers see “${generated}”, a made-up name, so that nobody learns who you are and nobody is shown a rude one.`,
    noAccount: "There is no account: this browser remembers you.",
    switchPlayer: "Switch player",
    carry: "Use another device",
    theme: "Colours",
    themes: { auto: "Automatic", light: "Light", dark: "Dark" },
    sound: "Sound",
    onOff: { on: "On", off: "Off" },
    notifications: "Notifications",
    save: "Save",
  },
};
