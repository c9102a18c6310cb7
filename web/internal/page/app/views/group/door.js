// The way into a group, and what is said when it is shut.

import { spellCode } from "../../lib/code.js";
import { h, setText } from "../../lib/dom.js";
import { identity } from "../../net/identity.js";
import { navigate } from "../../shell/router.js";
import { common } from "../../text/common.js";
import { group as words } from "../../text/group.js";
import { diagram } from "../../ui/board/picture.js";
import { deadEnd } from "../../ui/dead-end.js";
import { announce } from "../../ui/toast.js";
import { otherPlayers, switchToNewPlayer } from "../players/known.js";
import { playUnder, requiredName } from "../players/name.js";
import { enter } from "./membership.js";

/** @import { Shut } from "./membership.js" */

const text = words.door;

/**
 * Gives this tab to the next pupil, by way of the chooser if they may have played here before.
 * Resolves with whether the tab is now a new player.
 * @param {string} id the group
 */
export async function handOver(id) {
  if (otherPlayers().length > 0 && identity.guest !== "trial") {
    navigate(`players?group=${id}`);
    return false;
  }
  return switchToNewPlayer();
}

/**
 * @param {string} id
 * @param {string} [title]
 */
export function door(id, title) {
  const { el: field, input } = requiredName();
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const named = await playUnder(input.value);
    if (named) enter(id);
  };
  const onclick = async () => {
    const isNew = await handOver(id);
    if (!isNew) return;
    notMe.remove();
    input.value = "";
    input.focus();
  };
  const notMe = h("button", { type: "button", class: "button quiet small", hidden: !identity.name, onclick });
  setText(notMe, text.notMe(identity.name));
  return h(
    "div",
    { class: "page narrow stack door" },
    h("div", { class: "door-star", "aria-hidden": true }, diagram({ board: ".wwwwbbbb" })),
    h("h1", {}, title ? h("bdi", {}, title) : text.title, " ", h("span", { translate: "no" }, spellCode(id))),
    h(
      "form",
      { class: "card stack", onsubmit },
      field,
      h("p", { class: "note" }, text.help),
      h("button", { class: "button primary large" }, text.join),
      notMe,
    ),
  );
}

/**
 * @param {Shut} reason
 * @param {string} id
 */
export function shutDoor(reason, id) {
  const page = deadEnd(words.shut[reason].title, words.shut[reason].help);
  announce(words.shut[reason].title);
  if (reason === "locked" || reason === "room_full" || reason === "removed") {
    const home = page.lastElementChild;
    home?.classList.remove("primary");
    home?.before(h("button", { class: "button primary", onclick: () => enter(id) }, common.tryAgain));
  }
  return page;
}
