// Words for a class or a club: its host's and its members'.

/** @param {number} n */
const people = (n) => (n === 1 ? "1 player" : `${n} players`);

export const group = {
  /** @param {string} code */
  title: (code) => `Group ${code}`,
  opening: "Opening the group…",
  people,
  statuses: { paused: "Paused", open: "Playing", ended: "Ended" },

  wayBack: {
    inLine: "You are in line for a match.",
    ended: "The group has ended.",
    back: "Back to the group",
    dismiss: "Hide this bar",
  },

  standings: {
    title: "Standings",
    final: "Final standings",
    hidden: "The standings are hidden.",
    nobody: "Nobody has joined yet.",
    place: "Place",
    name: "Name",
    /** In short and in full. */
    columns: { wins: ["W", "Won"], draws: ["D", "Drawn"], losses: ["L", "Lost"] },
    you: "You",
  },

  host: {
    title: "Run a class or a club",
    lead: "Put a code on the screen, and everyone plays everyone. No accounts, no chat, and nothing to install.",
    steps: [
      ["Show the code", "Pupils scan it or type it, and give a name."],
      ["Start play", "They are paired as they become free."],
      ["Watch every board", "Then download the results."],
    ],
    create: "Create a group",
    options: "Rules and clock",
    earlier: "Your groups",
    earlierHelp: "Only you can run them or download their results, and a browser can forget you.",
    saveCode: "Save your player code",
    lost: "Groups missing? Use your player code",
  },

  wall: {
    start: "Start play",
    resume: "Resume play",
    pause: "Pause",
    notStarted: "Not started",
    /** @param {number} n */
    live: (n) => (n === 1 ? "1 match" : `${n} matches`),
    /** @param {number} n */
    finishing: (n) => `${n} still to finish`,
    /** @param {number} n */
    idle: (n) => `${n} not ready`,
    controls: "Controls",
    showCode: "Big code",
    lock: "Close the door",
    hide: "Hide standings",
    members: "Players",
    download: "Download CSV",
    /** @type {(id: string) => string} */
    file: (id) => `mu-torere-${id}.csv`,
    fullScreen: "Full screen",
    end: "End",
    endTitle: "End this group?",
    endHelp: "Nobody more is paired, and it cannot be opened again. Matches under way finish and still count.",
    endConfirm: "End the group",
    join: "Join the game",
    goTo: "Scan, or go to",
    enterCode: "and enter the code",
    locked: "The door is closed to newcomers.",
    tryIt: "Try it as a pupil, in a new tab",
    saveCode: "Save a way back to this group",
    boards: "Live boards",
    /** @param {string} name */
    won: (name) => `${name} won`,
    drawn: "A draw",
    over: "Over",
    back: "Back to the wall",
    another: "New group",
  },

  roster: {
    playing: "Playing",
    seeking: "Ready",
    idle: "Not ready",
    remove: "Remove",
    /** @param {string} name */
    removeName: (name) => `Remove ${name}`,
    /** @param {string} name */
    ask: (name) => `Remove ${name}?`,
    help: "Their results leave the standings, and they cannot come back as the same player. Close the door too, to keep them out under a new name.",
  },

  door: {
    title: "Join the group",
    help: "Use a name that your teacher knows. Your first name is enough.",
    join: "Join",
    /** @param {string} name */
    notMe: (name) => `I am not ${name}`,
  },

  /** Why someone is not in the group, by the refusal's reason or code. */
  shut: {
    not_found: { title: "There is no such group", help: "Check the code on the screen, and enter it again." },
    removed: {
      title: "You are no longer in this group",
      help: "The host removed you. Ask them if that was a mistake.",
    },
    locked: { title: "The door is closed", help: "Ask the host to let newcomers in, then try again." },
    ended: { title: "This group has ended", help: "Ask the host for a new code." },
    room_full: { title: "This group is full", help: "Ask the host to make room, or to start a second group." },
    other: { title: "This group cannot be opened", help: "Ask the host to start a new group." },
  },

  member: {
    /** @param {string} name */
    hello: (name) => `You’re in, ${name}`,
    rename: "Change name",
    save: "Save",
    /** @param {string} name */
    namesake: (name) => `Someone else here is called ${name} too. Add a letter, so that you can be told apart.`,
    stages: {
      paused: { title: "Wait for play to start", detail: "Your match will open by itself." },
      seeking: { title: "Finding you an opponent…", detail: "Your match opens by itself." },
      spare: {
        title: "Nobody is free just now",
        detail: "You are in line for the next match. Warm up while you wait.",
      },
      resting: { title: "You are taking a break", detail: "You will not be paired until you are ready." },
      ended: { title: "The group has ended", detail: "Thank you for playing." },
    },
    warmUp: "Warm up against the AI",
    learn: "Learn to play",
    puzzles: "Puzzles",
    rest: "Take a break",
    ready: "I’m ready to play",
    games: "Review my games",
    /** @type {(wins: number, draws: number, losses: number) => string} */
    score: (wins, draws, losses) => `You have won ${wins}, drawn ${draws} and lost ${losses}.`,
  },
};
