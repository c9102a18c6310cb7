// The way back into matches that the player has not finished, and to slow ones that ended while they were away.

import { every, fill, h, setText } from "../../lib/dom.js";
import { api } from "../../net/api.js";
import { me, myMatches } from "../../net/me.js";
import { reasonFor } from "../../shell/calls.js";
import { game } from "../../text/game.js";
import { home as text } from "../../text/home.js";
import { diagram } from "../../ui/board/picture.js";
import { icon } from "../../ui/icon.js";
import { watchEndings } from "./endings.js";

/** @import { MyMatch } from "../../net/wire" */
/** @import { Listed } from "./endings.js" */

/** @param {MyMatch} match */
function titleOf({ you, opponent, ai }) {
  if (you === "both") return text.device;
  if (opponent) return text.against(opponent.name);
  return ai ? text.against(game.ai(ai)) : text.invitation;
}

/** @param {Listed} match */
function stateOf(match) {
  if (match.outcome) return text.ended[match.outcome];
  const reason = reasonFor(match);
  if (reason === "friend" || reason === "rematchBegun") return text.awaited;
  if (match.status === "waiting") return text.waiting;
  if (!match.dueAt) return match.yourTurn ? text.yourTurn : text.carryOn;
  return text.timeLeft(match.yourTurn ? text.yourTurn : text.theirTurn, game.span(match.dueAt - Date.now()));
}

/**
 * The lowest comes first: a person who is waiting now, the player's slow turns by deadline, their other turns and
 * unseen results, the rest.
 * @param {Listed} match
 */
function rank(match) {
  if (match.outcome) return 2;
  if (!match.slow && reasonFor(match)) return match.yourTurn || match.status === "waiting" ? 0 : 3;
  if (!match.yourTurn) return 4;
  return match.slow ? 1 : 2;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
function createCard(id, signal) {
  const picture = h("div", { "aria-hidden": true }, diagram({ board: "........." }));
  const [title, state] = [h("strong"), h("span", { class: "note" })];
  const el = h("a", { href: `m/${id}` }, picture, h("span", {}, title, " ", state), icon("next"));
  /** How the match stood when the board was last asked for. */
  let pictured = "";

  /**
   * The list carries no boards, so a card fetches its own when the turn changes. It does without if that fails.
   * @param {MyMatch} match
   */
  async function drawBoard({ you, status, yourTurn }) {
    const stage = `${status} ${yourTurn}`;
    if (stage === pictured) return;
    pictured = stage;
    const whole = await api(`matches/${id}`, { signal }).catch(() => undefined);
    if (whole) fill(picture, diagram({ board: whole.board, bottom: you === "black" ? "black" : "white" }));
  }

  /** @param {MyMatch} match */
  function show(match) {
    setText(title, titleOf(match));
    setText(state, stateOf(match));
    el.classList.toggle("theirs", Boolean(match.dueAt) && !reasonFor(match));
    drawBoard(match);
  }

  return { el, show };
}

/** @param {AbortSignal} signal */
export function unfinishedMatches(signal) {
  const el = h("nav", { class: "home-unfinished", "aria-label": text.unfinished });
  /** @type {Map<string, ReturnType<typeof createCard>>} */
  const cards = new Map();
  const endings = watchEndings(update, signal);

  // A card keeps its element, so that news does not take the keyboard's focus from it.
  function update() {
    const unfinished = myMatches().filter(({ status }) => status !== "over");
    const listed = [...unfinished, ...endings()];
    listed.sort((a, b) => rank(a) - rank(b) || (a.dueAt ?? 0) - (b.dueAt ?? 0));
    const focused = el.querySelector("a:focus");
    for (const [id, card] of cards) {
      if (listed.some((match) => match.id === id)) continue;
      card.el.remove();
      cards.delete(id);
    }
    for (const [index, match] of listed.entries()) {
      const card = cards.get(match.id) ?? createCard(match.id, signal);
      if (el.children.item(index) !== card.el) el.insertBefore(card.el, el.children.item(index));
      cards.set(match.id, card);
      card.show(match);
    }
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    el.hidden = cards.size === 0;
  }

  me.on("change", update, signal);
  every(60_000, update, signal);
  update();
  return el;
}
