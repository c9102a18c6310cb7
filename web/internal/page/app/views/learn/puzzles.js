// Puzzles from the solver, by kind and size of board. The address names the one shown.

import { fill, h, setText } from "../../lib/dom.js";
import { tab } from "../../lib/storage.js";
import { api } from "../../net/api.js";
import { own } from "../../net/identity.js";
import { setAddress, setTitle } from "../../shell/router.js";
import { learn } from "../../text/learn.js";
import { options } from "../../text/options.js";
import { copy } from "../../ui/copy.js";
import { choice } from "../../ui/fields.js";
import { linkTo } from "../../ui/invite.js";
import { action, desk, way } from "./desk.js";
import { solve } from "./solve.js";
import { queryOf } from "./solver.js";
import { createStage } from "./stage.js";

/** @import { Puzzle } from "./answers" */

const text = learn.puzzles;
const sizes = ["6", "8", "10", "12"];

function createTally() {
  const el = h("p", { class: "note" });
  const read = () => ({ solved: 0, run: 0, ...own().get("puzzles") });
  const show = () => setText(el, text.tally(read().solved, read().run));
  /** @param {object} change */
  const write = (change) => {
    own().set("puzzles", { ...read(), ...change });
    show();
  };
  show();
  return {
    el,
    miss: () => write({ run: 0 }),
    /** @param {boolean} clean */
    solve: (clean) => write({ solved: read().solved + 1, run: clean ? read().run + 1 : 0 }),
  };
}

/** @param {import("../../shell/router.js").View} view */
export default function puzzles({ root, query, signal }) {
  const stage = createStage(signal);
  const tally = createTally();
  const tools = h("div", { class: "row even desk-tools" });
  const swapped = h("p", { class: "note", hidden: true });
  /** @type {{ kind: string, points: string }} */
  const wanted = { kind: "win1", points: "", ...tab.get("puzzles") };
  const linkedKind = Object.keys(text.kinds).find((kind) => kind === query.get("kind"));
  wanted.kind = linkedKind ?? wanted.kind;

  /** @param {Puzzle} puzzle */
  function present(puzzle) {
    const path = `puzzles?kind=${puzzle.kind}&points=${puzzle.points}&seed=${puzzle.seed}`;
    setAddress(path);
    fill(
      tools,
      action("link", learn.copyLink, () => copy(linkTo(path)), "quiet small"),
      way("search", learn.toExplorer, `explore?${queryOf(puzzle)}`, "quiet small"),
    );
    let clean = true;
    const onMiss = () => {
      clean = false;
      tally.miss();
    };
    solve(stage, puzzle, { onMiss, onSolved: () => tally.solve(clean), onNext: () => fetchPuzzle(wanted) });
  }

  /** @param {{ kind: string, points: string, seed?: string }} asked */
  const fetchPuzzle = (asked) =>
    stage.run(async (signal) => {
      /** @type {Puzzle} */
      const puzzle = await api(`puzzle?${new URLSearchParams(asked)}`, { signal });
      swapped.hidden = !asked.points || Number(asked.points) === puzzle.points;
      setText(swapped, text.otherBoard(Number(asked.points), puzzle.points));
      if (!signal.aborted) present(puzzle);
    });

  /** @param {Partial<typeof wanted>} change */
  function pick(change) {
    tab.set("puzzles", Object.assign(wanted, change));
    fetchPuzzle(wanted);
  }

  /** @type {[string, string][]} */
  const boards = ["", ...sizes].map((size) => [size, size || text.anyBoard]);
  setTitle(text.title);
  root.append(
    desk(
      [h("h1", {}, text.title), tally.el],
      stage.board.el,
      stage.coach.el,
      stage.actions,
      choice(text.kind, Object.entries(text.kinds), wanted.kind, (kind) => pick({ kind })),
      choice(options.points, boards, wanted.points, (points) => pick({ points })),
      swapped,
      tools,
    ),
  );
  // A damaged link still gives a puzzle.
  fetchPuzzle({
    kind: wanted.kind,
    points: sizes.find((size) => size === query.get("points")) ?? wanted.points,
    seed: /^\d{1,15}$/.exec(query.get("seed") ?? "")?.[0] ?? "",
  });
}
