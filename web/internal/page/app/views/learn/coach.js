// The box beside a board that says what to do and how it went.

import { h, region, setSentence, setText } from "../../lib/dom.js";
import { pieceIcon } from "../../ui/board/draw.js";
import { icon } from "../../ui/icon.js";

/** @import { Side } from "../../net/wire" */
/** @import { IconName } from "../../ui/icon.js" */
/** @typedef {{ title: string, detail?: string, mood?: "task" | "good" | "bad" | "remark", side?: Side }} Words */

/** @type {Record<string, IconName>} */
const signs = { good: "check", bad: "close", remark: "bulb" };

export function createCoach() {
  const [sign, title, detail] = [h("span", { class: "coach-sign" }), h("h2"), h("p")];
  const el = h("div", { class: "coach", role: "status", hidden: true }, sign, h("div", {}, title, detail));
  const showSign = region(sign);

  /** @param {Words} words */
  function say(words) {
    const { mood, side } = words;
    el.hidden = false;
    el.dataset.mood = mood ?? "plain";
    showSign([mood, side], () => (side ? pieceIcon(side) : icon(signs[mood ?? ""] ?? "draw")));
    setText(title, words.title);
    setSentence(detail, words.detail ?? "");
  }

  return { el, say };
}

/** @typedef {ReturnType<typeof createCoach>} Coach */
