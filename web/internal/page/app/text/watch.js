// Words for spectators: commentary, Watch, and embedded boards.

import { game } from "./game.js";

/** @import { Side } from "../net/wire" */

const { sides } = game;

export const watch = {
  /** `moves` counts the winner's own moves. */
  outlook: {
    level: "The match is level.",
    /** @type {(side: Side, moves: number) => string} */
    canWin: (side, moves) => `${sides[side]} can win in ${moves}.`,
    /** @type {(loser: Side, winner: Side, moves: number) => string} */
    slipped: (loser, winner, moves) => `${sides[loser]} slipped, and ${sides[winner]} can win in ${moves}.`,
    /** @param {Side} side */
    letGo: (side) => `${sides[side]} let it go.`,
    /** @type {(side: Side, count: number) => string} */
    safe: (side, count) => `${sides[side]} has ${count === 1 ? "one safe move" : `${count} safe moves`}.`,
    slip: "slip",
  },

  tv: {
    title: "Watch",
    none: "No public match is on just now",
    help: "The next one will show here as it starts.",
    play: "Play a match yourself",
    engaged: "Your own match is still on",
    engagedHelp: "Watching would give up your seat. Finish your match first.",
    movingOn: "Another match will follow in a moment.",
    skip: "Another match",
    embed: "Embed this channel",
  },

  snippet: {
    open: "Embed this board",
    help: "Paste this into your club’s page. The board only watches, and anyone who sees that page can watch too.",
    code: "HTML for a page",
    address: "Address for a stream’s browser source",
    copy: "Copy the HTML",
  },

  embed: {
    title: "Mū Tōrere board",
    open: "Open Mū Tōrere",
    missing: "This match is no longer kept, or its address is wrong.",
    missingEvent: "This link is no longer shared, or its address is wrong.",
    offline: "Reconnecting…",
  },
};
