// Where a teacher creates a group, or goes back to one.

import { spellCode } from "../../lib/code.js";
import { h, region, setText } from "../../lib/dom.js";
import { request, session, whenOnline } from "../../net/connection.js";
import { navigate, setTitle } from "../../shell/router.js";
import { group as words } from "../../text/group.js";
import { icon } from "../../ui/icon.js";
import { createOptions } from "../../ui/options.js";
import { summarise } from "../../ui/presets.js";
import { toastRefusal } from "../../ui/toast.js";
import { fetchHosted, hostedGroups, rememberHosted } from "./hosted.js";

const text = words.host;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function earlierGroups() {
  const links = hostedGroups().map(({ id, at }) => {
    const code = h("strong", { translate: "no" }, spellCode(id));
    return h(
      "li",
      {},
      h(
        "a",
        { class: "button", href: `g/${id}` },
        code,
        " ",
        h("span", { class: "note" }, dates.format(at)),
        icon("next"),
      ),
    );
  });
  if (links.length === 0) return h("a", { class: "button quiet small", href: "restore" }, text.lost);
  const help = h("p", { class: "note" }, text.earlierHelp, " ", h("a", { href: "carry" }, text.saveCode));
  return [h("h2", {}, text.earlier), help, h("ul", {}, links)];
}

/** @param {import("../../shell/router.js").View} view */
export default function host({ root, signal }) {
  const chosen = h("span", { class: "note" });
  const options = createOptions(undefined, (terms) => setText(chosen, summarise(terms)));
  setText(chosen, summarise(options.terms()));
  let creating = false;

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (creating) return;
    creating = true;
    // A group that is still followed goes on sending its updates.
    const known = hostedGroups().map(({ id }) => id);
    try {
      const { group } = await request(
        { type: "host", ...options.terms() },
        "group",
        (state) => state.host && !known.includes(state.group.id),
      );
      rememberHosted([{ id: group.id, createdAt: Date.now() }], session.welcome?.player.id);
      navigate(`g/${group.id}`);
    } catch (refusal) {
      toastRefusal(refusal);
      creating = false;
    }
  }

  const steps = text.steps.map(([title, help]) => h("li", {}, h("strong", {}, title), h("p", { class: "note" }, help)));
  const terms = h(
    "details",
    {},
    h("summary", {}, icon("options"), h("span", {}, h("strong", {}, text.options), " ", chosen), icon("next")),
    options.el,
  );
  const form = h(
    "form",
    { class: "card stack", onsubmit },
    terms,
    h("button", { class: "button primary large" }, icon("two"), text.create),
  );
  // A field that is folded away cannot show what is wrong with it.
  form.addEventListener("invalid", () => terms.toggleAttribute("open", true), true);
  const earlier = h("div", { class: "stack host-earlier" });
  setTitle(text.title);
  root.append(
    h(
      "div",
      { class: "page narrow stack host" },
      h("h1", {}, text.title),
      h("p", {}, text.lead),
      h("ol", {}, steps),
      form,
      earlier,
    ),
  );
  const showEarlier = region(earlier);
  const drawEarlier = () => showEarlier(hostedGroups(), earlierGroups);
  whenOnline(() => {
    drawEarlier();
    fetchHosted().then(drawEarlier);
  }, signal);
}
