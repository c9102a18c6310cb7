// What a club pastes into its own page, or a stream, to show a board.

import { h } from "../../lib/dom.js";
import { watch } from "../../text/watch.js";
import { copy } from "../../ui/copy.js";
import { openDialog } from "../../ui/dialog.js";
import { linkTo, loopbackWarning } from "../../ui/invite.js";

const text = watch.snippet;

/**
 * A button that opens the snippet.
 * @param {string} path below embed/, as in "tv" or "m/k3f9x2m7qa"
 * @param {string} [label]
 * @param {{ width: number, height: number }} [size] the frame's
 */
export function embedButton(path, label = text.open, { width, height } = { width: 360, height: 480 }) {
  function onclick() {
    const address = linkTo(`embed/${path}`);
    const layout = `width="${width}" height="${height}" style="border:0;max-width:100%"`;
    const html = `<iframe src="${address}" title="${watch.embed.title}" ${layout} loading="lazy"></iframe>`;
    /** @param {{ target: HTMLInputElement }} event */
    const onfocus = ({ target }) => target.select();
    // The word that it was copied would be hidden behind the dialog.
    const copyAndClose = () => copy(html).then(() => dialog.close());
    const dialog = openDialog({
      title: label,
      content: [
        h("p", {}, text.help),
        h("label", { class: "field" }, text.code, h("textarea", { readonly: true, rows: 4, onfocus }, html)),
        h("button", { type: "button", class: "button primary", onclick: copyAndClose }, text.copy),
        h("label", { class: "field" }, text.address, h("input", { readonly: true, value: address, onfocus })),
        loopbackWarning(),
      ],
    });
  }
  return h("button", { type: "button", class: "button quiet small", onclick }, label);
}
