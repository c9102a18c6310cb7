// "Who is playing?" A new tab on a shared device shows it first, and the settings lead to it.

import { tidyCode } from "../../lib/code.js";
import { h, region } from "../../lib/dom.js";
import { identity } from "../../net/identity.js";
import { navigate, setTitle } from "../../shell/router.js";
import { players as words } from "../../text/players.js";
import { icon } from "../../ui/icon.js";
import { askToForget } from "./forget.js";
import { allPlayers, switchTo } from "./known.js";
import { arriveAs, requiredName } from "./name.js";

const text = words.chooser;

/** @param {import("../../shell/router.js").View} view */
export default function players({ root, query, signal }) {
  const group = tidyCode(query.get("group") ?? "");
  // In a new tab the chooser stands in for the view that was asked for, which comes next.
  const standsIn = !/\/players\/?$/.test(location.pathname);
  const next = standsIn ? location.href : group && `g/${group}`;

  /** @param {Promise<boolean>} switching */
  async function goOn(switching) {
    const switched = await switching;
    if (switched) navigate(next, { replace: true });
  }

  /** @param {import("./known.js").Known} player */
  function row({ key, label }) {
    const now = key === identity.key && !identity.undecided && h("span", { class: "tag" }, text.now);
    const choose = { class: "button large", onclick: () => goOn(switchTo(key)) };
    const name = words.forget.named(label);
    const forget = { class: "button quiet", "aria-label": name, title: name, onclick: () => askToForget(key, draw) };
    return h(
      "li",
      {},
      h("button", choose, icon("user"), h("bdi", {}, label), " ", now),
      h("button", forget, icon("close")),
    );
  }

  const list = h("ul", { class: "players-list" });
  const showList = region(list, () => root.focus());
  function draw() {
    // A guest with no name has nothing to come back to.
    const listed = allPlayers().filter(({ key, name }) => name || key !== identity.key || !identity.guest);
    showList([identity.key, listed.map(({ key, label }) => [key, label])], () => listed.map(row));
  }

  const { el: field, input } = requiredName();
  input.value = "";
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    goOn(arriveAs(input.value.trim()));
  };
  const newcomer = h(
    "form",
    { class: "card stack", onsubmit },
    h("h2", {}, text.someoneElse),
    field,
    h("button", { class: "button primary" }, text.add),
    h("a", { class: "button quiet small", href: "restore" }, words.restore.link),
  );

  setTitle(text.title);
  const top = h("div", {}, h("h1", {}, text.title), h("p", { class: "note" }, text.help));
  root.append(h("div", { class: "page narrow stack players" }, top, list, newcomer));
  addEventListener("storage", draw, { signal });
  draw();
}
