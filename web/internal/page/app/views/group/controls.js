// The host's buttons.

import { h, region } from "../../lib/dom.js";
import { fetchApi } from "../../net/api.js";
import { request } from "../../net/connection.js";
import { group as words } from "../../text/group.js";
import { openDialog } from "../../ui/dialog.js";
import { saveFile } from "../../ui/download.js";
import { toastRefusal } from "../../ui/toast.js";
import { action, way } from "../learn/desk.js";
import { createRoster } from "./roster.js";

/** @import { Group } from "../../net/wire" */
/** @import { IconName } from "../../ui/icon.js" */

const text = words.wall;

/** @param {{ status?: string, remove?: string, locked?: boolean, hideStandings?: boolean }} change */
const steer = (change) => request({ type: "steer", ...change }, "group").catch(toastRefusal);

/**
 * A plain link could not carry the host's token.
 * @param {string} id
 */
async function download(id) {
  const response = await fetchApi(`groups/${id}/results.csv`, { auth: true });
  // As bytes: read as text, it would lose the mark that tells Excel it is UTF-8.
  saveFile(text.file(id), await response.blob());
}

/** @param {AbortSignal} signal aborts once the group has ended */
const confirmEnd = (signal) =>
  openDialog({
    title: text.endTitle,
    content: [h("p", {}, text.endHelp)],
    confirm: text.endConfirm,
    onConfirm: () => steer({ status: "ended" }),
    signal,
  });

const toggleFullScreen = () =>
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
    () => {},
  );

/** @type {(name: IconName, label: string, onChange: (on: boolean) => unknown) => HTMLButtonElement} */
function toggle(name, label, onChange) {
  const el = action(name, label, () => onChange(el.getAttribute("aria-pressed") !== "true"), "small");
  return el;
}

/**
 * @param {string} id
 * @param {(big: boolean) => void} onBigCode
 */
export function createControls(id, onBigCode) {
  const roster = createRoster((remove) => steer({ remove }));
  const main = h("div", { class: "wall-main-action" });
  const focusMain = () => main.querySelector("button")?.focus();
  const showMain = region(main, focusMain);
  const code = toggle("code", text.showCode, onBigCode);
  const lock = toggle("lock", text.lock, (locked) => steer({ locked }));
  const hide = toggle("eye", text.hide, (hideStandings) => steer({ hideStandings }));
  const ended = new AbortController();
  const end = action("flag", text.end, () => confirmEnd(ended.signal), "small");
  const save = () => download(id).catch(toastRefusal);
  const csv = action("download", text.download, save, "small");
  const another = way("again", text.another, "host", "small");
  const tools = h(
    "div",
    { class: "wall-tools", role: "group", "aria-label": text.controls },
    code,
    lock,
    hide,
    action("two", text.members, roster.open, "small"),
    csv,
    another,
    document.fullscreenEnabled && action("expand", text.fullScreen, toggleFullScreen, "small"),
    end,
  );

  /** @type {(group: Group, view: { begun: boolean, bigCode?: boolean }) => void} */
  function show(group, { begun, bigCode }) {
    const { status } = group;
    if (status === "ended") ended.abort();
    showMain([status, status === "paused" && begun], () => {
      if (status === "ended") return action("download", text.download, save, "primary");
      if (status === "open") return action("pause", text.pause, () => steer({ status: "paused" }));
      return action("play", begun ? text.resume : text.start, () => steer({ status: "open" }), "primary");
    });
    code.setAttribute("aria-pressed", `${bigCode === true}`);
    lock.setAttribute("aria-pressed", `${group.locked}`);
    hide.setAttribute("aria-pressed", `${group.hideStandings}`);
    code.hidden = bigCode === undefined;
    const ending = status === "ended" && document.activeElement === end;
    lock.hidden = end.hidden = csv.hidden = status === "ended";
    another.hidden = status !== "ended";
    if (ending) focusMain();
    roster.show(group);
  }

  return { main, tools, show };
}
