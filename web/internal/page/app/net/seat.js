// The match that the socket follows, and the one place that decides whether its seat may be given up.
// A socket follows one match, so to create, join or watch another is to leave this one.

import { h } from "../lib/dom.js";
import { Emitter } from "../lib/events.js";
import { tab } from "../lib/storage.js";
import { here } from "../shell/router.js";
import { common } from "../text/common.js";
import { openDialog } from "../ui/dialog.js";
import { send, server, session } from "./connection.js";
import { isTemporary } from "./refusal.js";

/** @import { State } from "./wire" */

/**
 * A seat in a running match against another person. `player` is the id of whoever holds it, and `paired` says that
 * the queue or a group made the match.
 * @typedef {{ id: string, player?: string, opponent: string, paired: boolean }} Engagement
 */

const text = common.leaveSeat;
const retryMs = 1000;

/** @type {Emitter<{ change: void }>} */
export const engagements = new Emitter();

/**
 * The tab stores it too, so that the seat outlasts a refresh or a link typed into the address bar.
 * @type {Engagement | undefined}
 */
let engaged = tab.get("seat")?.id ? tab.get("seat") : undefined;

/** @type {HTMLDialogElement | undefined} */
let question;

/**
 * The seat that this tab would lose by following another match. A match against the AI, or on one device,
 * is not one: it pauses until its player is back. Nor is a slow match, which needs nobody to be there.
 */
export const engagement = () => engaged;

/**
 * Asks the player before anything that would cost them a seat. It resolves with true at once if they hold none.
 * The question closes, and the answer is false, if the view changes or the match ends first.
 * @returns {Promise<boolean>}
 */
export async function mayLeaveSeat() {
  // A dialog closes when a view is shown, so a view that asks as it is built must be shown first.
  await Promise.resolve();
  if (!engaged) return true;
  if (question?.open) return false;
  const content = [h("p", {}, text.help(engaged.opponent))];
  const { title, leave: confirm, stay: cancel } = text;
  const settled = new AbortController();
  const { signal } = settled;
  engagements.on("change", () => settled.abort(), signal);
  return new Promise((resolve) => {
    question = openDialog({ title, content, confirm, cancel, signal, onConfirm: () => resolve(true) });
    question.addEventListener("close", () => {
      settled.abort();
      resolve(false);
    });
  });
}

/** @param {Engagement | undefined} next */
function setEngagement(next) {
  if (next?.id === engaged?.id) return;
  engaged = next;
  tab.set("seat", next);
  engagements.emit("change", undefined);
}

/**
 * @param {State} state
 * @returns {Engagement | undefined}
 */
function engagementIn({ you, match }) {
  if (!you || you === "both" || match.status !== "playing" || match.slow || match[you].ai) return undefined;
  const opponent = match[you === "white" ? "black" : "white"].player;
  if (!opponent) return undefined;
  return { id: match.id, player: match[you].player?.id, opponent: opponent.name, paired: match.kind !== "private" };
}

/**
 * Keeps the welcome's list of unfinished matches true.
 * @param {State} state
 */
function listUnfinished({ you, match }) {
  if (!you || !session.welcome) return;
  const others = session.welcome.matches.filter((other) => other !== match.id);
  session.welcome.matches = match.status === "over" ? others : [match.id, ...others];
}

/** @param {State} state */
function track(state) {
  if (state.match.id !== session.followed?.match.id) session.watchers = 0;
  session.followed = state;
  listUnfinished(state);
  setEngagement(engagementIn(state));
}

/** The match in which the last socket had a seat, unless the AI has taken that seat. */
function lastSeat() {
  const { you, match } = session.followed ?? {};
  if (!you || !match) return engaged?.id;
  const stoodIn = you !== "both" && match[you].ai;
  return stoodIn ? undefined : match.id;
}

/** Sits down again on a new socket. A match's own view does that for itself. */
function resumeSeat() {
  const id = lastSeat();
  const unfinished = id !== undefined && session.welcome?.matches.includes(id);
  if (!unfinished) setEngagement(undefined);
  if (here() === `m/${id ?? session.followed?.match.id}`) return;
  if (unfinished) send({ type: "join", match: id, ref: "resume" });
  else session.followed = undefined;
}

function dropSeat() {
  session.followed = undefined;
  setEngagement(undefined);
}

server.on("state", track);
server.on("left", dropSeat);
server.on("watchers", ({ count }) => {
  session.watchers = count;
});
server.on("welcome", ({ player }) => {
  session.watchers = 0;
  // The tab may have become another player, who could even be the opponent.
  if (engaged && engaged.player !== player.id) dropSeat();
  resumeSeat();
});
server.on("error", (refusal) => {
  if (refusal.ref !== "resume") return;
  if (!isTemporary(refusal)) return dropSeat();
  const id = lastSeat();
  setTimeout(() => id === lastSeat() && resumeSeat(), retryMs);
});
