// Shows the view that routes.json names for the address, loading it on first use.

import { config, files, root } from "../lib/config.js";
import { fill, h } from "../lib/dom.js";
import { Emitter } from "../lib/events.js";
import { historyState } from "../lib/storage.js";
import { server, session } from "../net/connection.js";
import { identity } from "../net/identity.js";
import { serverHealth } from "../net/socket.js";
import { common } from "../text/common.js";
import { toastRefusal } from "../ui/toast.js";

/** @import { Route } from "../lib/config.js" */

/**
 * What a view's default export is given. `signal` aborts when the player moves on.
 * @typedef {{ root: HTMLElement, id: string, query: URLSearchParams, signal: AbortSignal }} View
 */

/** @type {Emitter<{ shown: string }>} */
export const router = new Emitter();

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
let visit = new AbortController();
let latest = 0;

/** The address below the front page, as in "m/k3f9x2m7qa". */
export const here = () => location.pathname.slice(root.pathname.length).replace(/\/$/, "");

/** @param {string} [title] */
export function setTitle(title) {
  const whole = title ? `${title} · ${common.name}` : common.name;
  if (document.title !== whole) document.title = whole;
}

/** @param {string} segment */
function decode(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment; // A link cut off in the middle of an escape.
  }
}

/** @param {string} path */
function resolve(path) {
  for (const route of config.routes) {
    const found = new RegExp(`^${route.path.replace("{id}", "([^/]+)")}$`).exec(`/${path}`);
    if (found) return { route, id: decode(found[1] ?? "") };
  }
  return { route: config.missing, id: "" };
}

/** @type {Map<string, Promise<unknown>>} */
const fetched = new Map();
for (const link of document.querySelectorAll("link")) fetched.set(link.href, Promise.resolve());

/** @param {string} name */
function fetchFile(name) {
  const { href } = new URL(name, files);
  if (!fetched.has(href)) {
    const sheet = name.endsWith(".css");
    const arrival = new Promise((onload, onerror) => {
      document.head.append(h("link", { rel: sheet ? "stylesheet" : "modulepreload", href, onload, onerror }));
    });
    // A script's import reports for it, also where preloading is unknown.
    arrival.catch(() => {});
    fetched.set(href, sheet ? arrival : Promise.resolve());
  }
  return fetched.get(href);
}

/**
 * Rejects if a file is neither in the browser's cache nor to be had. A browser never repeats an import that has
 * failed, so during an outage this is asked first.
 * @param {string} name
 */
async function checkAvailable(name) {
  const { href } = new URL(name, files);
  if (fetched.has(href)) return;
  const response = await fetch(href);
  if (!response.ok) throw new Error(`${name} has status ${response.status}`);
}

/**
 * @param {Route} route
 * @returns {Promise<(view: View) => void>}
 */
async function load(route) {
  if (session.status === "offline") await Promise.all(route.needs.map(checkAvailable));
  const [, module] = await Promise.all([Promise.all(route.needs.map(fetchFile)), import(files + route.view)]);
  return module.default;
}

/**
 * Fetches a path's view ahead of need.
 * @param {string} path
 */
export const warm = (path) => void load(resolve(path).route).catch(() => {});

/**
 * Fetches a module that a tap has asked for. It gives nothing if that fails, or if the player has moved on meanwhile.
 * @template Module
 * @param {() => Promise<Module>} importPart
 * @returns {Promise<Module | undefined>}
 */
export async function loadPart(importPart) {
  // A browser never repeats an import that has failed.
  if (session.status === "offline") return void toastRefusal({ code: "offline" });
  const view = here();
  const part = await importPart().catch(() => void location.reload());
  return here() === view ? part : undefined;
}

/** @param {View} view */
function unloaded({ root }) {
  const retry = h("button", { class: "button primary", onclick: () => show(true) }, common.tryAgain);
  root.append(h("section", { class: "page narrow stack" }, h("h1", {}, common.notLoaded), retry));
}

/** @param {View} view */
function unreachable(view) {
  unloaded(view);
  view.root.querySelector("h1")?.after(h("p", {}, common.unreachable));
  server.on("ready", () => show(true), view.signal);
}

/** On a shared device the chooser stands in for any view, except those that bring a player of their own. */
function mustChoosePlayer() {
  const trial = here().startsWith("g/") && location.search === "?pupil";
  return identity.undecided && here() !== "restore" && !trial;
}

/** @param {boolean} moved false for the view that the tab was loaded with */
async function show(moved) {
  const turn = ++latest;
  const { route, id } = resolve(mustChoosePlayer() ? "players" : here());
  visit.abort();
  const view = await load(route).catch(() => undefined);
  const serverDown = !view && (await serverHealth()) === "down";
  if (turn !== latest) return;
  // Most likely a new release has replaced this one's files.
  if (!view && moved && !serverDown) return location.reload();
  visit = new AbortController();
  fill(main);
  setTitle();
  if (moved) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
  const draw = view ?? (serverDown ? unreachable : unloaded);
  draw({ root: main, id, query: new URLSearchParams(location.search), signal: visit.signal });
  router.emit("shown", here());
}

/**
 * Changes the address without changing the view.
 * @param {string} path relative to the front page
 */
export const setAddress = (path) => history.replaceState(historyState(), "", new URL(path, root));

/**
 * @param {string} path relative to the front page, as in "m/k3f9x2m7qa?watch" or ""
 * @param {{ replace?: boolean }} [options]
 */
export function navigate(path, { replace = false } = {}) {
  const url = new URL(path, root);
  history[replace || url.href === location.href ? "replaceState" : "pushState"](historyState(), "", url);
  show(true);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const plain = !(event.defaultPrevented || event.button || event.ctrlKey || event.metaKey || event.shiftKey);
  if (!link || !plain || link.target || link.download || !link.href.startsWith(root.href)) return;
  if (resolve(link.pathname.slice(root.pathname.length)).route === config.missing) return;
  event.preventDefault();
  navigate(link.href);
}

export function startRouter() {
  // The shell's base is relative, and would shift with the address.
  document.querySelector("base")?.setAttribute("href", root.href);
  history.replaceState(historyState(), "");
  document.addEventListener("click", followLink);
  addEventListener("popstate", () => show(true));
  show(false);
}
