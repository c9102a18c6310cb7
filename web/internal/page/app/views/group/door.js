// The way into a group, and what is said when it is shut.

import { spellCode } from "../../lib/code.js";
import { h, setText } from "../../lib/dom.js";
import { identity } from "../../net/identity.js";
import { playAsSomeoneElse, rename } from "../../net/player.js";
import { common } from "../../text/common.js";
import { group as words } from "../../text/group.js";
import { diagram } from "../../ui/board/picture.js";
import { deadEnd } from "../../ui/dead-end.js";
import { nameField } from "../../ui/fields.js";
import { announce } from "../../ui/toast.js";
import { enter } from "./membership.js";

/** @import { Shut } from "./membership.js" */

const text = words.door;

/** A host must be able to tell who is who, so a made-up name will not do. */
export function requiredName() {
  const field = nameField(text.name);
  field.input.required = true;
  field.input.pattern = ".*\\S.*";
  field.input.placeholder = "";
  return field;
}

/** @param {string} id */
export function door(id) {
  const { el: field, input } = requiredName();
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    rename(input.value);
    enter(id);
  };
  // On a shared computer, typing over the name would take over the last pupil's results.
  const onclick = () => {
    playAsSomeoneElse();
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
    h("h1", {}, text.title, " ", h("span", { translate: "no" }, spellCode(id))),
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
  if (reason === "locked" || reason === "room_full") {
    const home = page.lastElementChild;
    home?.classList.remove("primary");
    home?.before(h("button", { class: "button primary", onclick: () => enter(id) }, common.tryAgain));
  }
  return page;
}
