// Words for sharing a device, and for taking a player to another one.

export const players = {
  name: "Your name",
  nameless: "A player with no name",

  chooser: {
    title: "Who is playing?",
    help: "Each player keeps their own name, record and groups.",
    now: "Playing now",
    someoneElse: "Someone else",
    add: "Add a player",
  },

  ask: {
    /** @param {string} name */
    same: (name) => `Are you ${name}?`,
    /** @param {string} name */
    sameHelp: (name) => `The games and results here belong to ${name}. Someone else gets a record of their own.`,
    /** @param {string} name */
    rename: (name) => `Yes, change my name to ${name}`,
    /** @param {string} name */
    other: (name) => `No, I am ${name}`,
    /** @param {string} name */
    known: (name) => `Are you the ${name} who has played here before?`,
    knownHelp: "If so, you carry on with your games and results.",
    returning: "Yes, that is me",
    newcomer: "No, I am new here",
  },

  forget: {
    title: "On a shared computer?",
    help: "There is no account: this browser remembers you. Anyone who uses it can play as you until it forgets you.",
    device: "Forget this device",
    player: "Forget this player",
    /** @param {string} name */
    named: (name) => `Forget ${name}`,
    /** @param {string} name */
    ask: (name) => `Forget ${name}?`,
    warning:
      "The name, the record, the unfinished matches and any hosted groups will be out of reach from here. Only a saved player code brings them back.",
    othersStay: "The other players on this device stay as they are.",
    confirmMe: "Forget me",
    confirm: "Forget",
    done: "Forgotten.",
  },

  carry: {
    offer: "Keep your games",
    why: "Your player code takes you to another device, and brings you back if this browser forgets you.",
    link: "Save or move my player",
    title: "Your player code",
    /** @param {string} name */
    lead: (name) => `It carries ${name} to another device, with the record, unfinished matches and hosted groups.`,
    backup: "Save it too. A browser can clear what it has stored, and then this code is the only way back.",
    secret: "Anyone who sees the code can play as you and run your groups. Do not show it on a projector.",
    show: "Show the code",
    hide: "Hide the code",
    download: "Save as a file",
    copy: "Copy the code",
    qr: "QR code of your player",
    /** @param {string} address */
    how: (address) => `Scan it with the other device, or go to ${address} there and type:`,
    fileName: "mu-torere-player-code.txt",
    /** @type {(name: string, link: string, code: string) => string} */
    file: (name, link, code) =>
      `Mū Tōrere: the player code of ${name}\n\nKeep it to yourself. Anyone who has it can play as you.\n\nOpen this link:\n${link}\n\nOr type this under “Enter a code” on the front page:\n${code}\n`,
  },

  restore: {
    link: "I have a player code",
    title: "Use a player code",
    help: "On the device that knows you, open My games, then “Save or move my player”.",
    code: "Player code",
    go: "Continue",
    problems: {
      /** @type {(typed: number, usual: number) => string} */
      length: (typed, usual) => `A player code has ${usual} letters and digits, and this has ${typed}.`,
      mistyped: "That code has a mistake in it. Check each letter and digit.",
      invitation: "That is the code of a match or a group. Enter it on the front page.",
    },
    /** @param {string} name */
    ask: (name) => (name ? `Play as ${name} on this device?` : "Play as this player on this device?"),
    warning: "Go on only if the code is your own. Whoever else has it can see your games and play as you.",
    othersStay: "Anyone who already plays on this device stays on it.",
    /** @type {(wins: number, draws: number, losses: number, groups: number) => string} */
    summary: (wins, draws, losses, groups) =>
      `Won ${wins}, drawn ${draws}, lost ${losses}.${groups ? ` Hosts ${groups === 1 ? "1 group" : `${groups} groups`}.` : ""}`,
    confirm: "Yes, that is me",
    /** @param {string} name */
    here: (name) => `${name} is already on this device`,
    /** @param {string} name */
    playAs: (name) => `Play as ${name}`,
    done: "You are now playing on this device.",
  },
};
