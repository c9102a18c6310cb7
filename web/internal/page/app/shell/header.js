import { files } from "../lib/config.js";
import { h, setText } from "../lib/dom.js";
import { server, session } from "../net/connection.js";
import { identity } from "../net/identity.js";
import { common } from "../text/common.js";
import { icon } from "../ui/icon.js";
import { router } from "./router.js";
import { openSettings } from "./settings.js";

function skipLink() {
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    document.getElementById("main")?.focus();
  };
  return h("a", { class: "skip button", href: "#main", onclick }, common.skip);
}

/** The player's name, with the connection's state beside it. */
function playerButton() {
  const name = h("span", { class: "player-name" });
  const state = h("span", { class: "unseen" });
  const el = h(
    "button",
    { class: "player", onclick: openSettings },
    h("span", { class: "unseen" }, common.settings.open),
    h("span", { class: "signal" }),
    name,
    state,
    icon("user"),
  );
  const update = () => {
    el.hidden = identity.undecided;
    el.dataset.status = session.status;
    el.title = common.status[session.status];
    setText(name, session.welcome?.player.name ?? "");
    setText(state, ` (${common.status[session.status]})`);
  };
  server.on("status", update);
  update();
  return el;
}

/**
 * Links that say which of them leads to the view that is shown.
 * @param {Record<string, string>} labels by path
 */
function navLinks(labels) {
  const links = Object.entries(labels).map(([path, label]) => h("a", { href: `./${path}` }, label));
  router.on("shown", () => {
    for (const link of links) link.setAttribute("aria-current", link.pathname === location.pathname ? "page" : "false");
  });
  return links;
}

/** What the menu leaves out. */
export const footer = () =>
  h("footer", { class: "foot" }, h("nav", { "aria-label": common.more }, navLinks(common.footer)));

export function header() {
  const nav = h("nav", { id: "nav", "aria-label": common.menu }, navLinks(common.nav));
  /** @param {boolean} open */
  const setOpen = (open) => {
    nav.classList.toggle("open", open);
    toggle.setAttribute("aria-expanded", String(open));
  };
  const onclick = () => setOpen(!nav.classList.contains("open"));
  const toggle = h(
    "button",
    { class: "menu", "aria-label": common.menu, "aria-controls": "nav", onclick },
    icon("menu"),
  );
  router.on("shown", () => setOpen(false));
  const logo = h("img", { src: `${files}img/icon.svg`, alt: "", width: 34, height: 34 });
  const brand = h("a", { class: "brand", href: "./" }, logo, common.name);
  return h("header", { class: "top" }, skipLink(), brand, playerButton(), toggle, nav);
}
