// The rules and the history.

export const rules = {
  title: "How to play",
  lead: "Two players, four pieces each, and nothing is ever captured. You win by leaving the other side with no move.",
  steps: {
    board: {
      title: "The board",
      body: "The star’s eight points are the kāwai, and its centre is the pūtahi. The pieces are perepere. Each side starts on four points in a row, and the centre starts empty.",
    },
    slide: {
      title: "Slide to the gap",
      body: "Take turns to slide one of your pieces to the one empty place: from the point next to it, into the centre, or out of the centre. No jumping.",
    },
    centre: {
      title: "The centre rule",
      body: "A piece may enter the centre only if it is next to a piece of the other colour. Here White’s 1 and 4 may go in, but 2 and 3 may not.",
    },
    block: {
      title: "Block to win",
      body: "If it is your turn and you cannot move, you lose. Here Black is to move, but no black piece can reach the gap: White has won.",
    },
  },
  tutorial: "Try it on the board",
  play: "Play now",

  variants: {
    title: "Ways to play",
    lead: "Written accounts differ, so the rules here are options, and none of them is claimed to be the true one. The star can also have 6, 10 or 12 points.",
    note: "Careful players can go on for ever, which is why a match ends in a draw after a set number of moves, counting both sides. A block on the very last move still wins.",
  },

  history: {
    title: "Where it comes from",
    paragraphs: [
      "Mū Tōrere is a Māori game, recorded above all among Ngāti Porou on the East Coast of Aotearoa New Zealand. The ethnographer Elsdon Best wrote down a sample game, and today it is taught in New Zealand schools.",
      "Whether it was played before Europeans arrived is debated.",
      "Many English books spell kāwai as “kewai”. This site draws the board in plain geometry, and does not speak for any iwi.",
    ],
  },
};
