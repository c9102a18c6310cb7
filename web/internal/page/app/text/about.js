// What the site stores, and erasure. docs/storage.md is the source of these facts.

/** @type {[unit: string, ms: number][]} */
const units = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
];

/**
 * A length of time in the largest unit that gives it exactly.
 * @param {number} ms
 */
function span(ms) {
  const [unit, size] = units.find(([, size]) => ms % size === 0) ?? units[3];
  return new Intl.NumberFormat("en-NZ", { style: "unit", unit, unitDisplay: "long" }).format(ms / size);
}

export const about = {
  title: "About this site",
  lead: "Mū Tōrere is free to play. There are no accounts, no adverts and no trackers.",
  operator: "Who runs it",
  stored: "What is stored, and for how long",
  /** @param {number} keepMs */
  kept: (keepMs) => [
    [
      "Matches",
      `The moves, the times, and each player’s name and id, for ${span(keepMs)} after the match ends. Anyone with its link can see a match.`,
    ],
    [
      "Groups",
      `The title, the members’ names and their results, for ${span(keepMs)} after the group ends. A group ends within a week.`,
    ],
    [
      "Your record",
      "Your id and your numbers of wins, draws and losses, until a year after your last match. If you or a stranger miss the start of a match, that is noted for about a day.",
    ],
    [
      "A search for an opponent",
      "Your id, the name that an opponent would see and your options, until a minute after it ends.",
    ],
    [
      "Network addresses",
      "None is stored, unless it has been banned, and then only until the ban ends. An address that asks too much of the server is noted in its log.",
    ],
    [
      "In this browser",
      "Your name, your settings, your progress and a secret key, until you tell it to forget you. Your id is made from that key, and says nothing about you.",
    ],
  ],
  backups: "Whoever runs the site may keep backups and logs for longer.",
  leaving: "Leaving",
  ways: "Under My games, you can have this device forget you, or erase yourself from the whole site.",
  myGames: "My games",
};

export const erasure = {
  title: "Leaving for good?",
  help: "Forgetting changes only this browser. Erasing also takes your name and your record off the site.",
  whatIsStored: "What is stored",
  start: "Erase me everywhere",
  /** @param {string} name */
  ask: (name) => `Erase ${name} everywhere?`,
  effects: [
    "You resign any match that you are playing, and any group that you host ends.",
    "Your record and your list of games are deleted.",
    "Your opponents keep their games, with a made-up name in place of yours.",
    "This browser forgets you.",
  ],
  final: "This cannot be undone, even with a player code.",
  confirm: "Erase me",
  done: "You have been erased.",
  /** @param {string} why */
  failed: (why) => `The erasure did not finish. ${why}`,
};
