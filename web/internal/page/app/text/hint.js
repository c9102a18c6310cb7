// Words for a hint during a match.

/** @param {string[]} moves */
export const either = (moves) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(moves);

export const hint = {
  button: "Hint",
  wait: "Wait for your turn.",
  /** @type {(value: string, best: string[], choices: number) => string} */
  advice: (value, best, choices) => {
    if (value === "win") return `You can win! Play ${either(best)}.`;
    if (value === "loss") return `You are in trouble. ${either(best)} holds out longest.`;
    if (choices === 1) return `${best[0]} is your only move.`;
    return best.length === choices ? `Any move is safe: ${either(best)}.` : `Careful! Stay safe with ${either(best)}.`;
  },
};
