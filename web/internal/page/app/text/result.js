// Words for how a match was counted. The wall, the match's own screen and its review all use them.

export const result = {
  /** @param {string} name */
  won: (name) => `${name} won`,
  /** @param {string} name */
  lost: (name) => `A loss for ${name}`,
  bothLost: "A loss for both",
  drawn: "A draw",
  none: "No result",
  /** @param {string[]} names */
  stoodIn: (names) => `The AI moved for ${names.join(" and ")}, which counts as a loss.`,
  /** @param {string} name */
  forfeited: (name) => `${name} lost by forfeit.`,
  /** @param {string} side */
  noFirstMove: (side) => `${side} did not make a first move.`,
  /** @param {number} seconds */
  firstMoveDue: (seconds) => `A first move is due within ${seconds} s`,
};
