import { h } from "../../lib/dom.js";
import { api } from "../../net/api.js";
import { hint as text } from "../../text/hint.js";
import { icon } from "../../ui/icon.js";
import { toast, toastRefusal } from "../../ui/toast.js";

/** @import { Match } from "../../net/wire" */

/**
 * Asks for the best moves of the side to move. The caller offers it only where no other person is the opponent.
 * @param {() => Match} match
 * @param {(best: string[]) => void} show
 */
export function hintButton(match, show) {
  async function onclick() {
    const { rules, moves, turn, legal, [turn]: seat } = match();
    if (seat.ai) return toast(text.wait);
    try {
      const { value, best } = await api("hint", { body: { rules, moves } });
      if (!el.isConnected || `${match().moves}` !== `${moves}`) return;
      show(best);
      toast(text.advice(value, best, legal.length));
    } catch (refusal) {
      toastRefusal(refusal);
    }
  }
  const el = h("button", { class: "button small", onclick }, icon("bulb"), text.button);
  return el;
}
