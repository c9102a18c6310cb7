import { h } from "../../lib/dom.js";
import { fetchApi } from "../../net/api.js";
import { identity } from "../../net/identity.js";
import { changePlayer } from "../../net/player.js";
import { applyTheme } from "../../shell/settings.js";
import { erasure as text } from "../../text/about.js";
import { explain } from "../../text/refusals.js";
import { openDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";
import { forgetHost } from "../group/hosted.js";
import { playerAt } from "./known.js";

/**
 * Erases this tab's player from the service and from this browser, once that is confirmed.
 * @param {() => void} onErased
 */
export function askToErase(onErased) {
  const { key, id, label } = playerAt(identity.key);
  const { token } = identity;

  async function onConfirm() {
    try {
      await fetchApi("me", { method: "DELETE", auth: true, token });
    } catch (refusal) {
      // The browser keeps the token, without which nobody could try again.
      return toast(text.failed(explain(refusal)));
    }
    changePlayer(() => {
      forgetHost(id);
      identity.forget(key);
    });
    applyTheme();
    onErased();
    toast(text.done);
  }

  const effects = text.effects.map((effect) => h("li", {}, effect));
  const content = [h("ul", {}, effects), h("p", {}, h("strong", {}, text.final))];
  openDialog({ title: text.ask(label), content, confirm: text.confirm, onConfirm });
}
