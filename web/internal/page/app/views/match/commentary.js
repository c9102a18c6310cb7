// What a change sounds like: to the ear, and to a screen reader.

import { ends, moverOf, other } from "../../lib/notation.js";
import { game } from "../../text/game.js";
import { match as text } from "../../text/match.js";
import { play } from "../../ui/sound.js";
import { announce } from "../../ui/toast.js";
import { endingOf, overruled } from "./counted.js";
import { headline } from "./status.js";

/** @import { State } from "../../net/wire" */

/**
 * @param {State} before
 * @param {State} now
 */
function moveNews(before, { match }) {
  const [was, is] = [before.match.moves.length, match.moves.length];
  // After a long absence, the last two moves are enough.
  const from = Math.max(was, is - 2);
  return match.moves.slice(from).map((move, i) => game.moved(moverOf(match.rules.first, from + i), ...ends(move)));
}

/**
 * @param {{ before?: State, now: State }} change
 * @param {boolean} heard whether the newest move made its sound when it was played here
 */
export function comment({ before, now }, heard) {
  const { you, match } = now;
  if (match.status === "waiting") return;
  const side = you === "both" ? undefined : you;
  const fresh = !before || before.match.status === "waiting";
  const turned = fresh || before.match.status !== match.status;
  const stepped = !fresh && before.match.moves.length !== match.moves.length;
  const news = fresh ? [] : moveNews(before, now);
  if (fresh && side && !match.result && match.moves.length < 2) {
    news.push(text.turn.begun(side));
    play("start");
  } else if (!fresh && turned)
    play(
      you && !overruled(match) && match.result?.winner && match.result.winner !== (side && other(side)) ? "win" : "end",
    );
  else if (stepped && !heard) play("move");
  if (turned || stepped)
    announce(
      [...news, `${headline(now)}.`.replace("!.", "!"), overruled(match)?.detail ?? endingOf(match)].join(" ").trim(),
    );

  if (fresh || !side) return;
  if (match.offer && match.offer.by !== side && match.offer.kind !== before.match.offer?.kind) play("notice");
}
