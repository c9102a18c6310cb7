// Puzzles from the solver, by kind and size of board. The address names the one shown.

import { fill, h, setText } from "../../lib/dom.js";
import { tab } from "../../lib/storage.js";
import { api } from "../../net/api.js";
import { setAddress, setTitle } from "../../shell/router.js";
import { learn } from "../../text/learn.js";
import { options } from "../../text/options.js";
import { copy } from "../../ui/copy.js";
import { choice } from "../../ui/fields.js";
import { linkTo } from "../../ui/invite.js";
import { action, desk, way } from "./desk.js";
import { linkedValue } from "./link.js";
import { solve } from "./solve.js";
import { queryOf } from "./solver.js";
import { createStage } from "./stage.js";
import { createTally } from "./tally.js";

/** @import { Puzzle } from "./answers" */

const text = learn.puzzles;
const sizes = ["6", "8", "10", "12"];

/** @param {{ kind: string, points: string | number, seed: string | number }} puzzle */
const pathOf = ({ kind, points, seed }) => `puzzles?kind=${kind}&points=${points}&seed=${seed}`;

/** @param {import("../../shell/router.js").View} view */
export default function puzzles({ root, query, signal }) {
  const stage = createStage(signal);
  const tally = createTally();
  const tools = h("div", { class: "row even desk-tools" });
  const swapped = h("p", { class: "note", hidden: true });
  /** @type {{ kind: string, points: string }} */
  const wanted = { kind: "win1", points: "", ...tab.get("puzzles") };
  // A damaged link still gives a puzzle.
  const linked = {
    kind: Object.keys(text.kinds).find((kind) => kind === linkedValue(query, "kind")) ?? wanted.kind,
    points: sizes.find((size) => size === linkedValue(query, "points")) ?? wanted.points,
    seed: /^\d{1,15}$/.exec(linkedValue(query, "seed") ?? "")?.[0] ?? "",
  };
  // A link sets the kind and size of the puzzles that follow. A reload leaves them as they were chosen.
  if (pathOf(linked) !== tab.get("puzzleShown")) want({ kind: linked.kind, points: linked.points });

  /** @param {Partial<typeof wanted>} change */
  function want(change) {
    tab.set("puzzles", Object.assign(wanted, change));
  }

  /** @param {Puzzle} puzzle */
  function present(puzzle) {
    const path = pathOf(puzzle);
    tab.set("puzzleShown", path);
    setAddress(path);
    fill(
      tools,
      action("link", learn.copyLink, () => copy(linkTo(path)), "quiet small"),
      way("search", learn.toExplorer, `explore?${queryOf(puzzle)}`, "quiet small"),
    );
    solve(stage, puzzle, { record: (fate) => tally.record(puzzle, fate), onNext: () => fetchPuzzle(wanted) });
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
    want(change);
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
  fetchPuzzle(linked);
}
