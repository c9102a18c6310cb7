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
    "You have 10 s for a move, and 0.3 s less each time, until somebody slips or runs out. The moves follow the traditional rules, with a limit of 400.",
  strangers: {
    terms: { title: "With a stranger, play on", choices: { any: "Any usual terms", mine: "Only my terms" } },
    who: { title: "Strangers may be", choices: { people: "People only", bots: "Bots too" } },
    note: "Strangers always play with a clock, 3 min + 2 s unless you pick one, and a random colour. Usual terms have 1 to 15 minutes each, and find an opponent soonest.",
  },
};
