// What only a slow match has: a move to confirm, a friend to tell, and the next match that waits for the player.

import { h, region } from "../../lib/dom.js";
import { other } from "../../lib/notation.js";
import { device } from "../../lib/storage.js";
import { own } from "../../net/identity.js";
import { me, myMatches } from "../../net/me.js";
import { markSeen } from "../../net/unseen.js";
import { offerNotifications } from "../../shell/notify.js";
import { invite } from "../../text/invite.js";
import { notify } from "../../text/notify.js";
import { slow as text } from "../../text/slow.js";
import { copy } from "../../ui/copy.js";
import { icon } from "../../ui/icon.js";
import { linkTo } from "../../ui/invite.js";

/** @import { State } from "../../net/wire" */
/** @import { Following } from "./follow.js" */

/** Whether this device asks before it sends a slow move. */
export const confirmsMoves = () => !device.get("sendAtOnce");

function confirmSetting() {
  const box = h("input", { type: "checkbox", checked: confirmsMoves() });
  box.addEventListener("change", () => device.set("sendAtOnce", !box.checked));
  return h("label", { class: "note slow-setting" }, box, text.confirm.setting);
}

/** A browser may clear its storage between two slow moves, and the player code is then the only way back. */
export function codeReminder() {
  const link = h("a", { href: "carry" }, text.saveCode.link);
  return h("p", { class: "note", hidden: own().get("carried") === true }, text.saveCode.why, " ", link);
}

/**
 * What the friend may not know yet, if anything.
 * @param {State} state
 * @returns {keyof typeof text.news | undefined}
 */
function newsForFriend({ you, match }) {
  if (match.status === "playing") return match.turn === you ? undefined : "turn";
  if (match.next) return undefined;
  if (match.offer) return match.offer.by === you ? "rematch" : undefined;
  const { reason, winner } = match.result ?? {};
  const endedByFriend = (reason === "blocked" && winner !== you) || (reason === "resigned" && winner === you);
  return endedByFriend ? undefined : "over";
}

/**
 * Opens the share sheet, or copies the message where there is none.
 * @param {string} message
 * @param {string} url
 */
async function tell(message, url) {
  try {
    await navigator.share({ text: message, url });
  } catch (error) {
    const closedByPlayer = error instanceof DOMException && error.name === "AbortError";
    if (!closedByPlayer) copy(`${message} ${url}`, invite.copiedMessage);
  }
}

/**
 * Of the other slow matches in which it is the player's turn, the one with the least time left.
 * @param {string} shown
 */
function nextMatch(shown) {
  const waiting = myMatches().filter(({ id, slow, yourTurn }) => slow && yourTurn && id !== shown);
  return waiting.sort((a, b) => (a.dueAt ?? 0) - (b.dueAt ?? 0)).at(0);
}

/**
 * `question` and `el` go in the match's panel, and stay hidden unless the player has a seat in a slow match.
 * @param {Following} following
 * @param {ReturnType<typeof import("./play.js").createPlay>} play
 * @param {AbortSignal} signal
 */
export function createSlowPanel({ id, events }, { sendStaged: send, undoStaged: undo, board }, signal) {
  const question = h("div", { class: "callout slow-question", role: "group", "aria-label": text.confirm.question });
  const [tellSlot, nextSlot, notifySlot] = [h("div"), h("div"), h("div")];
  const setting = confirmSetting();
  const reminder = h("div", {}, codeReminder());
  const el = h("div", { class: "slow" }, tellSlot, nextSlot, notifySlot, reminder, setting);
  const [showQuestion, showTell, showNext, showNotify] = [question, tellSlot, nextSlot, notifySlot].map((slot) =>
    region(slot, board.focus),
  );

  function ask() {
    const sendButton = h("button", { class: "button primary", onclick: send }, icon("check"), text.confirm.send);
    const undoButton = h("button", { class: "button", onclick: undo }, icon("undo"), text.confirm.undo);
    // The focus also scrolls the question into sight.
    queueMicrotask(() => sendButton.focus());
    return [h("p", {}, text.confirm.question), h("div", { class: "row even" }, undoButton, sendButton)];
  }

  /**
   * @param {State} state
   * @param {string | undefined} staged the move that awaits confirmation
   */
  function show(state, staged) {
    const { you, match } = state;
    showQuestion(staged, () => staged && ask());
    question.hidden = !staged;
    const friend = match.slow && you && you !== "both" && match[other(you)].player;
    el.hidden = !friend;
    if (!friend) return;
    if (match.result) markSeen(id);

    const news = newsForFriend(state);
    showTell([news, friend.name], () => {
      if (!news) return undefined;
      const onclick = () => tell(text.news[news], linkTo(`m/${id}`));
      return h("button", { class: "button", onclick }, icon("share"), text.tell(friend.name));
    });
    const next = match.status === "playing" && match.turn === you ? undefined : nextMatch(id);
    const rival = next?.opponent?.name ?? "";
    showNext(
      [next?.id, rival],
      () => next && h("a", { class: "button primary", href: `m/${next.id}` }, text.next(rival)),
    );
    showNotify(news === "turn", () => news === "turn" && offerNotifications(notify.offers.turn));
    reminder.hidden = news !== "turn";
    setting.hidden = match.status !== "playing";
  }

  me.on("change", () => events.emit("change", undefined), signal);
  return { question, el, show };
}
