// The host's buttons.

import { h, region, setText } from "../../lib/dom.js";
import { fetchApi } from "../../net/api.js";
import { group as words } from "../../text/group.js";
import { openDialog } from "../../ui/dialog.js";
import { saveFile } from "../../ui/download.js";
import { toastRefusal } from "../../ui/toast.js";
import { action, way } from "../learn/desk.js";
import { fullScreenButton } from "./full-screen.js";
import { createMatchList } from "./matches.js";
import { createRoster } from "./roster.js";
import { createRoundButton } from "./rounds.js";
import { createShare } from "./share.js";
import { steer } from "./steer.js";
import { hasBegun } from "./summary.js";

/** @import { Group } from "../../net/wire" */
/** @import { IconName } from "../../ui/icon.js" */

const text = words.wall;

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
  const roster = createRoster();
  const matches = createMatchList(`g/${id}`, (stop, complain) => steer({ stop }, complain));
  const share = createShare();
  const nextRound = createRoundButton();
  const openMatches = action("wall", text.matches, matches.open, "small");
  const shareLabel = h("span");
  const openShare = action("link", "", share.open, "small");
  openShare.append(shareLabel);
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
    openMatches,
    openShare,
    csv,
    another,
    fullScreenButton(),
    end,
  );

  /**
   * @param {Group} group
   * @param {boolean} [bigCode] whether the code is enlarged, if it can be
   */
  function show(group, bigCode) {
    const { status, rounds, final, watchKey } = group;
    const begun = hasBegun(group);
    const over = status === "ended" || final;
    if (status === "ended") ended.abort();
    showMain([over, !rounds && [status, status === "paused" && begun]], () => {
      if (over) return action("download", text.download, save, "primary");
      if (rounds) return nextRound.el;
      if (status === "open") return action("pause", text.pause, () => steer({ status: "paused" }));
      return action("play", begun ? text.resume : text.start, () => steer({ status: "open" }), "primary");
    });
    code.setAttribute("aria-pressed", `${bigCode === true}`);
    lock.setAttribute("aria-pressed", `${group.locked}`);
    hide.setAttribute("aria-pressed", `${group.hideStandings}`);
    code.hidden = bigCode === undefined;
    const ending = status === "ended" && document.activeElement === end;
    end.hidden = status === "ended";
    lock.hidden = over;
    csv.hidden = over;
    another.hidden = !over;
    openMatches.hidden = !begun;
    setText(shareLabel, watchKey ? text.shared : text.share);
    openShare.classList.toggle("on", Boolean(watchKey));
    if (ending) focusMain();
    for (const part of [roster, matches, share, nextRound]) part.show(group);
  }

  return { main, tools, show };
}
