import { h } from "../../lib/dom.js";
import { identity } from "../../net/identity.js";
import { applyTheme } from "../../shell/settings.js";
import { players as words } from "../../text/players.js";
import { openDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";
import { forgetHost } from "../group/hosted.js";
import { allPlayers, playerAt, switchPlayer } from "./known.js";

const text = words.forget;

/**
 * Erases one player from this browser, once that is confirmed.
 * @param {string} key
 * @param {() => void} onForgotten
 */
export function askToForget(key, onForgotten) {
  const { id, label } = playerAt(key);
  const isPresent = key === identity.key && !identity.undecided;

  function erase() {
    forgetHost(id);
    identity.forget(key);
  }

  async function onConfirm() {
    if (isPresent) {
      const switched = await switchPlayer(erase);
      if (!switched) return;
    } else erase();
    applyTheme();
    onForgotten();
    toast(text.done);
  }

  const content = [h("p", {}, text.warning), allPlayers().length > 1 && h("p", {}, text.othersStay)];
  openDialog({ title: text.ask(label), content, confirm: isPresent ? text.confirmMe : text.confirm, onConfirm });
}
