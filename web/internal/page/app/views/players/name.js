// A typed name may be the present player's new one, or may mean that somebody else has sat down.

import { h } from "../../lib/dom.js";
import { identity } from "../../net/identity.js";
import { rename } from "../../net/player.js";
import { players as words } from "../../text/players.js";
import { openDialog } from "../../ui/dialog.js";
import { nameField } from "../../ui/fields.js";
import { allPlayers, switchTo, switchToNewPlayer } from "./known.js";

const text = words.ask;

/** For where people must be told apart, so that a made-up name will not do. */
export function requiredName() {
  const field = nameField(words.name);
  field.input.required = true;
  field.input.pattern = ".*[^\\s\\p{Default_Ignorable_Code_Point}].*";
  field.input.placeholder = "";
  return field;
}

/** @param {string} name */
const squeeze = (name) => name.replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");

/**
 * Case, macrons, spaces and characters that show nothing make no difference.
 * @type {(a: string, b: string) => boolean}
 */
const sameName = (a, b) => squeeze(a).localeCompare(squeeze(b), "en", { sensitivity: "base" }) === 0;

/**
 * Neither answer is the default, since a wrong one mixes up two people's results.
 * @type {(title: string, help: string, yes: string, no: string) => Promise<"yes" | "no" | "dismissed">}
 */
const ask = (title, help, yes, no) =>
  new Promise((resolve) => {
    /** @type {(answer: "yes" | "no", label: string) => HTMLElement} */
    const option = (answer, label) => {
      const onclick = () => {
        resolve(answer);
        dialog.close();
      };
      return h("button", { type: "button", class: "button", onclick }, label);
    };
    const question = h("p", { tabindex: -1, autofocus: true }, help);
    const dialog = openDialog({ title, content: [question, option("no", no), option("yes", yes)] });
    dialog.addEventListener("close", () => resolve("dismissed"));
  });

/**
 * Plays as somebody who has just sat down: the device's player of that name if they say so, or else whom `start` makes.
 * Resolves with false if they back out.
 * @param {string} name
 * @param {(name: string) => boolean | Promise<boolean>} [start]
 */
export async function arriveAs(name, start = switchToNewPlayer) {
  const namesake = identity.guest !== "trial" && allPlayers().find((known) => known.name && sameName(known.name, name));
  if (!namesake) return start(name);
  const answer = await ask(text.known(namesake.name), text.knownHelp, text.returning, text.newcomer);
  if (answer === "dismissed") return false;
  return answer === "yes" ? switchTo(namesake.key) : start(name);
}

/** @param {string} name */
function takeName(name) {
  rename(name);
  return true;
}

/**
 * Goes on under a name typed into a field that held the present player's. Resolves with false if they back out.
 * @param {string} typed
 */
export async function playUnder(typed) {
  const name = typed.trim();
  const present = identity.name;
  if (!present) return arriveAs(name, takeName);
  if (!squeeze(name) || sameName(name, present)) return takeName(name);
  const answer = await ask(text.same(present), text.sameHelp(present), text.rename(name), text.other(name));
  if (answer === "dismissed") return false;
  return answer === "yes" ? takeName(name) : arriveAs(name);
}
