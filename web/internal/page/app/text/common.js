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
  nav: {
    "": "Play",
    learn: "Learn",
    puzzles: "Puzzles",
    explore: "Explorer",
    tv: "Watch",
    rules: "Rules",
    host: "For teachers",
    me: "My games",
  },

  status: { connecting: "Connecting", online: "Connected", offline: "Reconnecting", blocked: "Blocked" },

  notices: {
    offline: "No connection. Reconnecting…",
    blocked:
      "This network seems to block WebSockets, which live play needs. Try another network, or ask whoever runs this one to allow them for this site.",
    seeking: "Looking for an opponent…",
    stop: "Stop",
    matchOn: "Your match is still on.",
    yourTurn: "It is your turn in your match.",
    back: "Back to the match",
  },

  leaveSeat: {
    title: "Leave your match?",
    /** @param {string} name */
    help: (name) => `You are still playing ${name}. If you leave and stay away, the match counts as your loss.`,
    stay: "Stay in the match",
    leave: "Leave the match",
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
    theme: "Colours",
    themes: { auto: "Automatic", light: "Light", dark: "Dark" },
    sound: "Sound",
    sounds: { on: "On", off: "Off" },
    save: "Save",
  },
};
