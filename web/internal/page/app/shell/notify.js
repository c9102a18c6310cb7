// The browser's own notifications, for a player who has asked for them. An open tab shows them while it is hidden.
// This module is fetched once it has something to offer or to tell, and listens from then on.

import { root } from "../lib/config.js";
import { h } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { server } from "../net/connection.js";
import { me, myMatches } from "../net/me.js";
import { currentSeek, seeks } from "../net/seek.js";
import { notify as text } from "../text/notify.js";
import { toast } from "../ui/toast.js";
import { addNotice } from "./notices.js";
import { here, navigate, router } from "./router.js";

/** @import { MyMatch } from "../net/wire" */
/** @typedef {keyof typeof text.titles} News */

/** A search that ends sooner than this needs no notification. */
const longSearchMs = 4000;

/** Plain HTTP has neither, and an iPhone has them only in a page on its home screen. */
const supported = "Notification" in window && "serviceWorker" in navigator;

const isOn = () => supported && device.get("notify") === true && Notification.permission === "granted";

/** Nobody is asked again who has refused them in the browser, or turned them off in the settings. */
const mayOffer = () => supported && !isOn() && device.get("notify") !== false && Notification.permission !== "denied";

/** Phones show a notification only through a service worker. */
async function worker() {
  await navigator.serviceWorker.register(new URL("worker.js", root));
  return navigator.serviceWorker.ready;
}

async function turnOn() {
  const permission = await Notification.requestPermission();
  const registration = permission === "granted" && (await worker().catch(() => undefined));
  if (registration) device.set("notify", true);
  toast(registration ? text.on : text.refused);
}

/**
 * A button that turns notifications on, or nothing if there is nothing to offer.
 * @param {string} label
 * @param {() => void} [onAnswer]
 */
export function offerNotifications(label, onAnswer) {
  if (!mayOffer()) return undefined;
  const onclick = async () => {
    await turnOn();
    if (mayOffer()) return;
    if (document.activeElement === button) document.getElementById("main")?.focus({ preventScroll: true });
    button.remove();
    onAnswer?.();
  };
  const button = h("button", { type: "button", class: "button small", onclick }, label);
  return button;
}

/**
 * @param {News} news
 * @param {MyMatch} match
 */
async function show(news, { id, opponent }) {
  if (!document.hidden || !isOn()) return;
  const options = {
    body: text.body(opponent?.name ?? ""),
    icon: new URL("icon-192.png", root).href,
    // A match has one notification, however many tabs report it, and a newer one still makes its sound.
    tag: id,
    renotify: true,
    data: { path: `m/${id}`, from: location.href },
  };
  const registration = (await navigator.serviceWorker.getRegistration(root)) ?? (await worker());
  await registration.showNotification(text.titles[news], options);
}

/** A player who is looking at the page has its own bar to call them. */
async function clearShown() {
  if (document.hidden || !isOn()) return;
  const registration = await navigator.serviceWorker.getRegistration(root);
  for (const shown of (await registration?.getNotifications()) ?? []) shown.close();
}

/** The matches as they were last listed, by id. */
let known = new Map(myMatches().map((match) => [match.id, match]));
/** @type {string | undefined} The match that the queue or a group has just made. */
let paired;

/** @param {MyMatch} match */
const friendHasCome = ({ status, opponent, opponentConnected }) =>
  Boolean(opponent) && (status === "playing" || (status === "waiting" && opponentConnected));

/**
 * @param {MyMatch} match
 * @returns {News | undefined}
 */
function newsOf(match) {
  if (!match.opponent) return undefined;
  if (match.id === paired) return "found";
  const before = known.get(match.id);
  if (!before) {
    const rematchAccepted = match.previous !== undefined && known.has(match.previous);
    if (!rematchAccepted) return undefined;
    return match.yourTurn ? "turn" : "friend";
  }
  if (before.status === "waiting" && !friendHasCome(before) && friendHasCome(match)) return "friend";
  return match.yourTurn && !before.yourTurn ? "turn" : undefined;
}

function reportChanges() {
  for (const match of myMatches()) {
    const news = newsOf(match);
    if (news === "found") paired = undefined;
    // The page's own bar still calls the player if the browser refuses.
    if (news) show(news, match).catch(() => {});
  }
  known = new Map(myMatches().map((match) => [match.id, match]));
}

/** Offers notifications on the front page, once a search for a stranger has gone on for a while. */
function offerDuringSearch() {
  const showBar = addNotice();
  let timer = 0;
  function update() {
    clearTimeout(timer);
    const wish = currentSeek();
    const wanted = wish !== undefined && !wish.group && here() === "" && mayOffer();
    const waitMs = wanted ? wish.since + longSearchMs - performance.now() : 0;
    if (waitMs > 0) timer = setTimeout(update, waitMs);
    const due = wanted && waitMs <= 0;
    showBar(due, () => due && h("div", { class: "bar" }, offerNotifications(text.offers.found, update)));
  }
  seeks.on("change", update);
  router.on("shown", update);
  update();
}

if (supported) {
  server.on("paired", ({ match }) => {
    paired = match;
  });
  me.on("change", reportChanges);
  document.addEventListener("visibilitychange", clearShown);
  // The worker says which match's notification was tapped.
  navigator.serviceWorker.addEventListener("message", ({ data }) => here() !== data.path && navigate(data.path));
  offerDuringSearch();
}
