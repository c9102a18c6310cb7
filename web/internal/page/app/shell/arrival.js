// Tells a visitor who is not on the front page that somebody is waiting for a match.

import { h, region } from "../lib/dom.js";
import { tab } from "../lib/storage.js";
import { server, session } from "../net/connection.js";
import { watchLobby } from "../net/lobby.js";
import { me, myMatches } from "../net/me.js";
import { acceptSeek, isOwnSeek, restLeftMs, seeks } from "../net/seek.js";
import { common } from "../text/common.js";
import { icon } from "../ui/icon.js";
import { summarise } from "../ui/presets.js";
import { here, router } from "./router.js";

/** @import { Seek } from "../net/wire" */

const text = common.arrival;
/** How long "Not now" lasts. */
const snoozeMs = 5 * 60_000;

const isInClass = () => Boolean(tab.get("entered")) || /^(host$|g\/|w\/)/.test(here());

/** Any match but the AI's counts while it is in view, even once it is over: the card would cover its Rematch button. */
function isWithPerson() {
  const { you, match } = session.followed ?? {};
  if (you && here() === `m/${match?.id}` && match?.kind !== "ai") return true;
  return myMatches().some(
    ({ status, slow, you, opponent, standIn }) =>
      status === "playing" && !slow && you !== "both" && opponent && !standIn,
  );
}

export function arrivalNotice() {
  const el = h("div", { role: "status" });
  const show = region(el, () => document.getElementById("main")?.focus({ preventScroll: true }));
  /** @type {Seek[]} */
  let waiting = [];
  /** @type {AbortController | undefined} */
  let listening;
  let snoozed = false;

  function snooze() {
    snoozed = true;
    update();
    setTimeout(() => {
      snoozed = false;
      update();
    }, snoozeMs);
  }

  /** @param {Seek} seek */
  const card = (seek) =>
    h(
      "div",
      { class: "arrival" },
      h("p", {}, h("strong", {}, text.waiting(seek.name)), " ", h("span", { class: "note" }, summarise(seek))),
      h("button", { class: "button small primary", onclick: () => acceptSeek(seek) }, text.play),
      h("button", { class: "button small quiet", "aria-label": text.notNow, onclick: snooze }, icon("close")),
    );

  function draw() {
    const seek = restLeftMs() > 0 ? undefined : waiting.find((seek) => !seek.bot && !isOwnSeek(seek));
    show(seek?.id, () => seek && card(seek));
  }

  function listen() {
    listening = new AbortController();
    /** @param {import("../net/wire").Lobby} lobby */
    const report = (lobby) => {
      waiting = lobby.seeks;
      draw();
    };
    watchLobby(report, listening.signal, "seeks");
  }

  function update() {
    const wanted = session.status === "online" && here() !== "" && !snoozed && !isInClass() && !isWithPerson();
    if (wanted && !listening) listen();
    if (!wanted) {
      listening?.abort();
      listening = undefined;
      waiting = [];
    }
    draw();
  }

  router.on("shown", update);
  server.on("status", update);
  me.on("change", update);
  seeks.on("change", update);
  return el;
}
