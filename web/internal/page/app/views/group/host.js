// Where a teacher creates a group, or goes back to one.

import { spellCode } from "../../lib/code.js";
import { fill, h, region, setText } from "../../lib/dom.js";
import { request, session, whenOnline } from "../../net/connection.js";
import { navigate, setTitle } from "../../shell/router.js";
import { group as words } from "../../text/group.js";
import { icon } from "../../ui/icon.js";
import { createOptions } from "../../ui/options.js";
import { isSuddenDeath, suddenDeath, summarise } from "../../ui/presets.js";
import { toastRefusal } from "../../ui/toast.js";
import { createEventOptions, summariseEvent } from "./event-options.js";
import { fetchHosted, hostedGroups, rememberHosted } from "./hosted.js";

const text = words.host;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function earlierGroups() {
  const links = hostedGroups().map(({ id, title, at }) => {
    const code = h("strong", { translate: "no" }, spellCode(id));
    return h(
      "li",
      {},
      h(
        "a",
        { class: "button", href: `g/${id}` },
        h("span", {}, title && h("bdi", {}, title), " ", code),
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

/** @type {(name: "options" | "flag", title: string, chosen: HTMLElement, ...content: HTMLElement[]) => HTMLElement} */
function fold(name, title, chosen, ...content) {
  const summary = h("summary", {}, icon(name), h("span", {}, h("strong", {}, title), " ", chosen), icon("next"));
  const el = h("details", {}, summary, h("div", { class: "stack" }, content));
  // A field that is folded away cannot show what is wrong with it.
  el.addEventListener("invalid", () => el.toggleAttribute("open", true), true);
  return el;
}

/** @param {import("../../shell/router.js").View} view */
export default function host({ root, signal }) {
  const chosen = h("span", { class: "note" });
  const chosenEvent = h("span", { class: "note" });
  let options = createOptions(undefined, drawChoices);
  const optionsBox = h("div", {}, options.el);
  const eventOptions = createEventOptions(drawChoices);
  const suggestion = h(
    "div",
    { class: "callout stack" },
    h("p", {}, words.event.suggestion),
    h("button", { type: "button", class: "button", onclick: chooseSuddenDeath }, words.event.accept),
  );

  function drawChoices() {
    setText(chosen, summarise(options.terms()));
    setText(chosenEvent, summariseEvent(eventOptions.terms()));
    suggestion.hidden = !eventOptions.terms().rounds || isSuddenDeath(options.terms());
  }

  function chooseSuddenDeath() {
    options = createOptions(suddenDeath, drawChoices);
    fill(optionsBox, options.el);
    drawChoices();
    // The button has gone, and this says what it did.
    chosen.closest("summary")?.focus();
  }

  drawChoices();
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
        { type: "host", ...options.terms(), ...eventOptions.terms() },
        "group",
        (state) => state.host && !known.includes(state.group.id),
      );
      rememberHosted([{ id: group.id, title: group.title, createdAt: Date.now() }], session.welcome?.player.id);
      navigate(`g/${group.id}`);
    } catch (refusal) {
      toastRefusal(refusal);
      creating = false;
    }
  }

  const steps = text.steps.map(([title, help]) => h("li", {}, h("strong", {}, title), h("p", { class: "note" }, help)));
  const form = h(
    "form",
    { class: "card stack", onsubmit },
    fold("options", text.options, chosen, optionsBox),
    fold("flag", words.event.open, chosenEvent, eventOptions.el, suggestion),
    h("button", { class: "button primary large" }, icon("two"), text.create),
  );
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
