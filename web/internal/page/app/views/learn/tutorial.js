// Five short lessons on the real board.

import { fill, h } from "../../lib/dom.js";
import { createMatch } from "../../net/create.js";
import { setAddress, setTitle } from "../../shell/router.js";
import { common } from "../../text/common.js";
import { learn } from "../../text/learn.js";
import { explain } from "../../text/refusals.js";
import { play as sound } from "../../ui/sound.js";
import { action, desk, way } from "./desk.js";
import { lessons } from "./lessons.js";
import { createStage } from "./stage.js";

const text = learn.tutorial;

/** @param {import("../../shell/router.js").View} view */
export default function tutorial({ root, query, signal }) {
  const stage = createStage(signal);
  const { coach, offer } = stage;
  const progress = h("div", { class: "lesson-progress", role: "img" });

  /** @param {number} index */
  function open(index) {
    setAddress(index ? `learn?step=${index + 1}` : "learn");
    progress.setAttribute("aria-label", text.step(index + 1, lessons.length));
    fill(
      progress,
      lessons.map((_, i) => h("i", { class: i < index ? "done" : i === index && "now" })),
    );
    stage.run(() => teach(index));
  }

  /** @param {number} index */
  async function teach(index) {
    const lesson = lessons[index];
    const words = text.lessons[lesson.name];
    const start = await stage.set({ ...lesson, turn: "white" });
    coach.say({ title: words.title, detail: words.task, mood: "task", side: "white" });
    const last = index === lessons.length - 1;
    offer(
      index > 0 && action("previous", text.back, () => open(index - 1), "quiet"),
      !last && action("next", text.skip, () => open(index + 1), "quiet"),
    );
    const choice = await stage.choose(start, (reason) =>
      coach.say({ title: learn.notThatOne, detail: `${explain({ reason })} ${words.nudge}`, mood: "remark" }),
    );
    const after = await stage.play(choice);

    if (!lesson.passes(choice)) {
      if (lesson.name === "safe") await stage.reply(after);
      coach.say({ title: text.notYet, detail: words.miss ?? words.nudge, mood: "bad" });
      return offer(action("undo", common.tryAgain, () => open(index), "primary"));
    }
    sound(after.moves.length === 0 || last ? "win" : "notice");
    coach.say({ title: words.praise, detail: words.lesson, mood: "good" });
    if (!last) return offer(action("next", text.next, () => open(index + 1), "primary"));
    progress.lastElementChild?.setAttribute("class", "done");
    offer(
      action("ai", text.play, () => createMatch({ ai: "easy", side: "white" }), "primary"),
      way("bulb", text.puzzles, "puzzles?points=8"),
    );
  }

  setTitle(text.title);
  root.append(desk([h("h1", {}, text.title), progress], stage.board.el, coach.el, stage.actions));
  const asked = Number(query.get("step")) - 1;
  open(asked in lessons ? asked : 0);
}
