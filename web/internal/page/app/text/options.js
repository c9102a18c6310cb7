// Words for choosing rules, a side and a clock.

export const options = {
  title: "Options",
  done: "Done",
  rules: "Rules",
  points: "Points on the star",
  first: "Who moves first",
  centre: "The centre rule applies",
  centres: { always: "Always", opening: "For two moves each" },
  openingTooBig: "On 10 or 12 points the centre rule always applies: without it, the first player can force a win.",
  moveLimit: "Moves until a draw",
  repetition: "A draw by repetition",
  repetitions: { 0: "Never", 3: "The third time" },
  side: "Your colour",
  sides: { random: "Either", white: "White", black: "Black" },
  clock: "Clock",
  suddenDeath:
    "You have 10 s for a move, and 0.3 s less each time, until somebody slips or runs out. The moves follow the traditional rules, with a limit of 400. The clock is not traditional: it is this site’s way to get a winner.",
  strangers:
    "Strangers always play with a clock and a random colour, and are paired only if they chose the same. Standard finds an opponent soonest.",
};
