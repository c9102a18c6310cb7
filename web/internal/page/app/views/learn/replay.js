// A reviewed match, to step through.

import { h, setText } from "../../lib/dom.js";
import { setDisabled } from "../../lib/guard.js";
import { moverOf } from "../../lib/notation.js";
import { createMatch } from "../../net/create.js";
import { setAddress } from "../../shell/router.js";
import { game } from "../../text/game.js";
import { review as text } from "../../text/review.js";
import { createPicture } from "../../ui/board/picture.js";
import { copy } from "../../ui/copy.js";
import { icon } from "../../ui/icon.js";
import { linkTo } from "../../ui/invite.js";
import { createMoveList } from "../../ui/moves.js";
import { createCoach } from "./coach.js";
import { action, desk, way } from "./desk.js";
import { createMoments } from "./moments.js";
import { blockedMarks, queryOf } from "./solver.js";
import { narrate, turningMove } from "./story.js";
import { createStrip } from "./strip.js";

/** @import { Side } from "../../net/wire" */
/** @import { Review, ReviewedMove } from "./answers" */

/** Endings after which the board itself allows no move. */
const final = ["blocked", "move_limit", "repetition"];
/** Safari refuses more than a few changes of address a second. */
const addressAfterMs = 350;

/** @param {ReviewedMove} move */
const noteOf = ({ blunder, after, standIn }) =>
  [blunder && text.signs[after], standIn && game.moves.byAi].filter(Boolean).join(" ");

/** @param {ReviewedMove} [move] */
const arrowsOf = (move) =>
  move?.blunder
    ? [move.move, ...move.better].map((each, i) => ({
        move: each,
        tone: /** @type {"bad" | "good"} */ (i ? "good" : "bad"),
      }))
    : [];

/**
 * Opens at the move that `query` names, or else at the turning point.
 * @param {Review} review
 * @param {{ title: string, path: string, bottom?: Side, query: URLSearchParams, signal: AbortSignal }} options
 */
export function replay(review, { title, path, bottom, query, signal }) {
  const { rules, result } = review;
  const moves = review.moves.map(({ move }) => move);
  const notes = Object.fromEntries(review.moves.map((move, index) => [index, noteOf(move)]));
  let ply = 0;
  let timer = 0;
  signal.addEventListener("abort", () => clearTimeout(timer));

  const picture = createPicture({ numbered: true });
  const coach = createCoach();
  const strip = createStrip(review, step);
  const moments = createMoments(review, step);
  const list = createMoveList(step, signal);
  const ended = () => ply === moves.length && final.includes(result?.reason ?? "");
  const link = () => `${path}${path.includes("?") ? "&" : "?"}move=${ply}`;
  const terms = h("small");
  const label = h("span", {}, text.tryFromHere, " ", terms);
  const tryIt = h("button", { class: "button primary replay-try", onclick: playOn }, icon("play"), label);
  const explore = way("search", text.explore, "explore", "quiet small");

  function playOn() {
    if (ended()) return;
    setAddress(link()); // Back returns to this move.
    createMatch({ rules, moves: moves.slice(0, ply), side: moverOf(rules.first, ply), ai: "hard", practice: true });
  }

  /** @param {number} to */
  function show(to) {
    ply = to;
    const board = review.moves[ply - 1]?.board ?? review.start;
    const turn = moverOf(rules.first, ply);
    const marks = ended() && result?.winner ? blockedMarks(board, turn) : [];
    const arrows = arrowsOf(review.moves[ply]);
    // The last move's trail would pass for a third arrow.
    picture.show({ board, bottom, marks, arrows, last: arrows.length ? undefined : moves[ply - 1] });
    coach.say(narrate(review, ply));
    strip.show(ply);
    moments.show(ply);
    list.show({ moves, first: rules.first, ply, notes });
    setDisabled(tryIt, ended());
    setText(terms, ended() ? text.ended : text.tryAs(turn));
    // The explorer knows the opening rule only once each side's first two moves are over.
    const centre = rules.centre === "opening" ? rules.centre : undefined;
    explore.hidden = centre !== undefined && ply < 4;
    explore.href = `explore?${queryOf({ board, turn, centre })}`;
  }

  /** @param {number} to */
  function step(to) {
    show(to);
    clearTimeout(timer);
    timer = setTimeout(() => setAddress(link()), addressAfterMs);
  }

  const asked = Number.parseInt(query.get("move") ?? "", 10);
  const turning = turningMove(review);
  show(asked >= 0 ? Math.min(asked, moves.length) : turning >= 0 ? turning : moves.length);
  const el = desk(
    [h("h1", {}, title), h("p", { class: "note" }, review.verdict ?? text.result(result))],
    picture.el,
    coach.el,
    list.el,
    strip.el,
    tryIt,
    moments.el,
    h(
      "div",
      { class: "row even desk-tools" },
      moves.length > 0 && action("copy", text.copyText, () => copy(review.text), "quiet small"),
      action("link", text.copyLink, () => copy(linkTo(link())), "quiet small"),
      explore,
    ),
  );
  el.classList.add("replay");
  return el;
}
