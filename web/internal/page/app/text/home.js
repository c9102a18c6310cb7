// Words of the front page.

import { explain } from "./refusals.js";

export const home = {
  tagline: "The Māori game of the eight-pointed star. Slide your pieces until the other side cannot move.",
  learn: "Learn in two minutes",
  stranger: "Play a stranger",
  friend: "Invite a friend",
  device: "Two on this device",
  ai: "Play the AI",
  /** @param {string[]} changes */
  options: (changes) => `Options: ${changes.join(" · ") || "clock, rules, Sudden death"}`,
  botsToo: "Bots too",
  watch: "Watch games",

  seeking: "Looking for an opponent…",
  stop: "Stop looking",
  /** @param {string} name */
  seenAs: (name) => `Strangers see you as ${name}.`,
  alone: "No opponent yet. We will keep looking while you warm up.",
  warmUp: "Warm up against the AI",
  noShows: `${explain({ reason: "no_shows" })} You can still play a friend or the AI.`,
  /** @param {number} seconds */
  searchAgainIn: (seconds) =>
    `You can look again in ${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}.`,

  code: "Enter a code",
  codeField: "Code or link",
  codeHint: "A match’s or a group’s code, or a link",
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
  ended: {
    won: "Finished · You won!",
    lost: "Finished · They won",
    drawn: "Finished · A draw",
    none: "Finished · No result",
  },

  lobby: {
    title: "Who is here",
    /** @type {(online: number, playing: number) => string} */
    counts: (online, playing) =>
      `${online} online${playing ? ` · ${playing} ${playing === 1 ? "match" : "matches"} on` : ""}`,
    nobody: "Nobody is waiting just now. Choose Play a stranger, and whoever comes next will see you here.",
    nobodyElse: "Nobody else is waiting just now. Whoever comes next will see you here.",
    unknown: "You will see who is here once you are connected.",
    people: "People waiting",
    bots: "Bots waiting",
    bot: "Bot",
    play: "Play",
  },
};
