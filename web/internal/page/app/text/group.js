// Words for a class or a club: its host's, its members' and its watchers'.

/** @param {number} n */
const people = (n) => (n === 1 ? "1 player" : `${n} players`);

/** @param {number} n */
function ordinal(n) {
  const endings = /** @type {Record<string, string>} */ ({ one: "st", two: "nd", few: "rd" });
  return `${n}${endings[new Intl.PluralRules("en", { type: "ordinal" }).select(n)] ?? "th"}`;
}

const dates = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

export const group = {
  /** @param {string} code */
  title: (code) => `Group ${code}`,
  untitled: "A Mū Tōrere group",
  opening: "Opening the group…",
  people,
  statuses: { paused: "Paused", open: "Playing", ended: "Ended", final: "Finished" },
  /** @param {number} n */
  rounds: (n) => (n === 1 ? "1 round" : `${n} rounds`),
  /** @type {(round: number, all: number) => string} */
  round: (round, all) => `Round ${round} of ${all}`,
  /** @type {(round: number, all: number) => string} */
  afterRound: (round, all) => `After round ${round} of ${all}`,
  /** @param {number} at */
  closes: (at) => `Open until ${dates.format(at)}`,

  /** @type {Record<string, string>} Why the host's change was refused, by the reason. */
  refusals: {
    round_running: "A match of this round is still on. Wait for it, or stop it under Matches.",
    last_round: "The last round has been played.",
    too_few: "A round needs at least two players who are here and free.",
  },

  wayBack: {
    inLine: "You are in line for a match.",
    /** @param {number} round */
    awaitsRound: (round) => `Your match in round ${round} will open by itself.`,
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
    columns: {
      wins: ["W", "Won"],
      draws: ["D", "Drawn"],
      losses: ["L", "Lost"],
      points: ["Pts", "Points"],
      buchholz: ["Bh", "Buchholz: the opponents’ points"],
    },
    you: "You",
    away: "Away",
    bye: "Bye",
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

  event: {
    open: "Make it an event",
    hint: "A title, more days, Swiss rounds",
    title: "Title",
    titleHint: "Winter championship",
    /** @param {number} most */
    tooLong: (most) => `A title can have up to ${most} letters.`,
    days: "Days that it stays open",
    /** @param {number} n */
    dayCount: (n) => `${n} days`,
    pairing: "Pairing",
    pairings: { free: "As players come free", swiss: "Swiss rounds" },
    rounds: "Number of rounds",
    roundsHelp:
      "You start each round. Players meet others with the same points, and nobody is knocked out. Five rounds suit up to 32 players.",
    suggestion:
      "Does your event need winners? Careful players draw most matches. Sudden death shortens each move’s time until somebody slips.",
    accept: "Use Sudden death",
  },

  nextRound: {
    /** @param {number} round */
    start: (round) => `Start round ${round}`,
    last: "Last round",
    /** @param {number} round */
    ask: (round) => `Start round ${round} now?`,
    /** @type {(names: string[], more: number) => string} */
    away: (names, more) =>
      names.length === 0 ? "Everybody is here now." : `Away: ${names.join(", ")}${more ? ` and ${more} more` : ""}.`,
    awayHelp: "Whoever is away sits this round out, and scores nothing for it.",
    confirm: "Start the round",
    wait: "Wait",
  },

  matches: {
    running: "Under way",
    finished: "Finished",
    /** @param {number} round */
    round: (round) => `Round ${round}`,
    watch: "Watch",
    review: "Review",
    stop: "Stop",
    stopTitle: "Stop this match?",
    stopHelp: "It scores for neither player, and cannot be taken up again.",
    stopConfirm: "Stop the match",
  },

  share: {
    title: "Watch link",
    help: "Parents or a hall can follow the boards and the standings. The link lets nobody join.",
    warnings: [
      "Anyone who has the link sees the players’ names.",
      "A board that is opened has commentary. On a screen in the playing room, that gives hints.",
    ],
    make: "Make a watch link",
    qr: "QR code of the watch link",
    embed: "Embed the wall",
    revoke: "Revoke the link",
  },

  watcher: {
    gone: "This watch link does not work",
    goneHelp: "The host may have revoked it, or it may be cut short. Ask them for a new one.",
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
    /** @param {number} n */
    away: (n) => `${n} away`,
    controls: "Controls",
    showCode: "Big code",
    lock: "Close the door",
    hide: "Hide standings",
    members: "Players",
    matches: "Matches",
    share: "Watch link",
    shared: "Watch link: on",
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
    over: "Over",
    back: "Back to the wall",
    another: "New group",
  },

  roster: {
    playing: "Playing",
    seeking: "Ready",
    idle: "Not ready",
    present: "Here",
    away: "Away",
    removed: "Removed",
    removedHelp: "The latest is first. Their names stay off the screen until you let them back.",
    /** @type {(wins: number, draws: number, losses: number) => string} */
    record: (wins, draws, losses) => `Won ${wins}, drawn ${draws}, lost ${losses}`,
    readmit: "Undo removal",
    remove: "Remove",
    /** @param {string} name */
    removeName: (name) => `Remove ${name}`,
    /** @param {string} name */
    ask: (name) => `Remove ${name}?`,
    help: "Their name leaves every screen, and their results leave the standings. You can undo this. Close the door too, to keep them out under a new name.",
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
    not_found: { title: "No such group", help: "Check the code on the screen, and enter it again." },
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
    swiss: {
      first: { title: "Wait for round 1", detail: "Keep this page open. Your match will open by itself." },
      /** @param {string} name */
      playing: (name) => `You are playing ${name}.`,
      /** @param {string} name */
      played: (name) => `You played ${name}.`,
      bye: "You have the bye, which scores 1 point.",
      sittingOut: "You are sitting this round out.",
      next: "Keep this page open, and your next match will open by itself.",
      last: "The last matches are still on.",
      over: { title: "The event is over", detail: "Thank you for playing." },
      toMatch: "Go to your match",
      /** @param {{ place: number, shared: boolean, of: number, points: number, final: boolean }} standing */
      place: ({ place, shared, of, points, final }) =>
        `You ${final ? "finished" : "are"} ${ordinal(place)}${shared ? " equal" : ""} of ${of}, with ${points} ${points === 1 ? "point" : "points"}.`,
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
