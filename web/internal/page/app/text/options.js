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
  strangers:
    "Strangers always play with a clock and a random colour, and are paired only if they chose the same. Standard finds an opponent soonest.",
};
