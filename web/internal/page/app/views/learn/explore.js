// Move freely and see what each move is worth. The address is always a link to the position.

import { fill, h, region, setText } from "../../lib/dom.js";
import { boardAt, ends, moverOf, other, slide } from "../../lib/notation.js";
import { tab } from "../../lib/storage.js";
import { setAddress, setTitle } from "../../shell/router.js";
import { game } from "../../text/game.js";
import { learn } from "../../text/learn.js";
import { explain } from "../../text/refusals.js";
import { copy } from "../../ui/copy.js";
import { linkTo } from "../../ui/invite.js";
import { createMoveList } from "../../ui/moves.js";
import { play as sound } from "../../ui/sound.js";
import { announce, toast } from "../../ui/toast.js";
import { action, desk } from "./desk.js";
import { linkedValue } from "./link.js";
import { setUpFields, startOf } from "./set-up.js";
import { analyse, queryOf, winnersMoves } from "./solver.js";
import { createStage } from "./stage.js";

/** @import { Refusal, Side } from "../../net/wire" */
/** @import { Analysis, Choice } from "./answers" */
/** @import { Words } from "./coach.js" */
/** @import { Place } from "./solver.js" */

const text = learn.explorer;
const tones = /** @type {const} */ ({ win: "good", draw: "hint", loss: "bad" });
/** Older moves drop off the line. */
const longestLine = 400;

/** @type {(now: Analysis) => Words} */
function verdict(now) {
  const { turn, value, moves } = now;
  if (moves.length === 0) return { title: text.won(other(turn)), detail: learn.blocked(turn), side: other(turn) };
  const detail = value === "draw" ? text.level : text.winning(value === "win" ? turn : other(turn), winnersMoves(now));
  return { title: text.toMove(turn), detail, side: turn };
}

/** @param {import("../../shell/router.js").View} view */
export default function explore({ root, query, signal }) {
  const stage = createStage(signal);
  /** `board` is as it stands after all of `moves`. */
  let line = { board: "", first: /** @type {Side} */ ("white"), moves: /** @type {string[]} */ ([]) };
  let ply = 0;
  /** @type {string | undefined} */
  let centre;
  const place = () => ({ board: boardAt(line, ply), turn: moverOf(line.first, ply), centre });

  const rule = h("p", { class: "note" });
  const choices = h("ul", { class: "explore-choices", "aria-label": text.choices });
  const showChoices = region(choices, () => (choices.querySelector("button") ?? stage.board).focus());
  const list = createMoveList((to) => arranging.hidden && goTo(to), signal);
  const tools = h(
    "div",
    { class: "row even desk-tools" },
    action("link", learn.copyLink, () => copy(linkTo(`explore?${queryOf(place())}`)), "quiet small"),
    action("again", text.restart, () => begin(startOf(line.board.length - 1)), "quiet small"),
    action("options", text.setUp, setUp, "quiet small"),
  );
  const playing = h("div", { class: "stack" }, choices, list.el, tools, h("p", { class: "note" }, text.small));
  const arranging = h("div", { class: "stack", hidden: true });

  /** @param {Place} start */
  function reset(start) {
    line = { board: start.board, first: start.turn, moves: [] };
    centre = start.centre;
    ply = 0;
  }

  /** Shows the rule in force, and keeps the work for a reload or Back. */
  function keep() {
    setText(rule, centre ? text.inForce.opening : text.inForce.always);
    setAddress(`explore?${queryOf(place())}${arranging.hidden ? "" : "&setup"}`);
    tab.set("explorer", { at: queryOf(place()), line, ply });
  }

  /**
   * Opens a linked position, with the moves that led to it if this tab was there last.
   * @param {Place} start
   */
  function open(start) {
    reset(start);
    const kept = tab.get("explorer");
    if (query.has("board") && kept?.at === queryOf(start)) ({ line, ply } = kept);
    if (query.has("setup")) setUp();
    else goTo(ply);
  }

  /** @param {Place} start */
  function begin(start) {
    reset(start);
    goTo(0);
  }

  /** @param {number} to */
  function goTo(to) {
    ply = to;
    list.show({ ...line, ply });
    stage.run(study);
  }

  /** @param {Choice} choice */
  function play({ move, board }) {
    // A row of the position before stays in sight until this one's have come.
    if (slide(place().board, move) !== board) return;
    sound("move");
    announce(game.moved(place().turn, ...ends(move)));
    if (line.moves[ply] === move) return goTo(ply + 1);
    const moves = [...line.moves.slice(0, ply), move].slice(ply < longestLine ? 0 : 2);
    line = { ...line, board, moves };
    goTo(moves.length);
  }

  /** @param {Choice} choice */
  function row(choice) {
    const worth = h("span", { class: `explore-${choice.value}` }, text.values[choice.value](winnersMoves(choice)));
    return h("li", {}, h("button", { class: "button", onclick: () => play(choice) }, choice.move, " ", worth));
  }

  async function study() {
    const setting = { ...place(), last: line.moves[ply - 1] };
    const now = await stage.set(setting);
    await stage.set({ ...setting, arrows: now.moves.map(({ move, value }) => ({ move, tone: tones[value] })) });
    keep();
    stage.offer();
    stage.coach.say(verdict(now));
    showChoices(setting, () => now.moves.map(row));
    if (now.moves.length === 0) return;
    play(await stage.choose(now, (reason) => toast(explain({ reason }))));
  }

  function setUp() {
    /** @param {Place} next */
    const arrange = (next) => {
      reset(next);
      keep();
      stage.run(async () => arrange({ ...next, board: slide(next.board, await stage.pick(next)) }));
    };
    const done = () => {
      [playing.hidden, arranging.hidden] = [false, true];
      goTo(0);
      stage.board.focus();
    };
    fill(arranging, setUpFields(place, arrange), action("check", text.done, done, "primary"));
    [playing.hidden, arranging.hidden] = [true, false];
    stage.coach.say({ title: text.arrange, detail: text.arrangeHelp, mood: "remark" });
    stage.offer();
    arrange(place());
    stage.board.focus();
  }

  setTitle(text.title);
  const el = desk([h("h1", {}, text.title), rule], stage.board.el, stage.coach.el, stage.actions, playing, arranging);
  el.classList.add("explore");
  root.append(el);
  stage.run(async (signal) => open(await linkedPlace(query, signal)));
}

/**
 * The position that a link names, if the server knows it as one.
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 * @returns {Promise<Place>}
 */
async function linkedPlace(query, signal) {
  const board = query.get("board");
  if (board === null) return startOf(8);
  const centre = linkedValue(query, "centre") === "opening" ? "opening" : undefined;
  const turn = /** @type {Side} */ (linkedValue(query, "turn") ?? "white");
  try {
    const now = await analyse({ board, turn, centre }, signal);
    return { board: now.board, turn: now.turn, centre };
  } catch (refusal) {
    if (!/^bad_/.test(/** @type {Refusal} */ (refusal).code)) throw refusal;
    toast(text.badLink);
    return startOf(8);
  }
}
