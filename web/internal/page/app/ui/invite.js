// Every way to pass on a match or a group: link, share sheet, QR code and spoken code.

import { spellCode } from "../lib/code.js";
import { config, root } from "../lib/config.js";
import { h } from "../lib/dom.js";
import { invite as text } from "../text/invite.js";
import { copy } from "./copy.js";
import { icon } from "./icon.js";

const front = new URL(config.publicUrl ?? root);

/**
 * The address to give other people.
 * @param {string} path relative to the front page
 */
export const linkTo = (path) => new URL(path, front).href;

/** Says so when the links that we give out open on this computer only. */
export function loopbackWarning() {
  if (!/^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(front.hostname)) return undefined;
  const { title, before, command, after } = text.loopback;
  const help = h("p", {}, before, h("code", {}, command(front.port || "8080")), after);
  return h("details", { class: "callout loopback" }, h("summary", {}, title), help);
}

/** @param {string} url */
function shareButton(url) {
  // Closing the sheet rejects, and is no fault.
  const onclick = () => navigator.share({ text: text.shareText, url }).catch(() => {});
  return "share" in navigator && h("button", { type: "button", class: "button", onclick }, icon("share"), text.share);
}

/** @typedef {(address: string, code: HTMLElement) => import("../lib/dom.js").Child[]} Say */

/** @type {Say} */
const readOut = (address, code) => [
  h("p", { class: "note" }, text.code),
  code,
  h("p", { class: "note" }, text.where(address)),
];

/**
 * Set `--qr-size` and `--code-size` on it to project it.
 * @param {"m" | "g"} kind
 * @param {string} id
 * @param {Say} [say] the words beside the QR code
 */
export function invitation(kind, id, say = readOut) {
  const link = linkTo(`${kind}/${id}`);
  const field = h("input", { readonly: true, value: link, "aria-label": text.link });
  field.addEventListener("focus", () => field.select());
  const qr = h("img", { src: `qr.svg?link=${encodeURIComponent(link)}`, alt: text.qr });
  // A proxy that rewrites the host leaves the server unable to vouch for the link.
  qr.addEventListener("error", () => qr.remove());
  const address = front.host + front.pathname.replace(/\/$/, "");
  const code = h("p", { class: "code", translate: "no" }, spellCode(id));
  const watch = () => copy(`${link}?watch`);
  return h(
    "div",
    { class: "invitation stack" },
    field,
    h(
      "div",
      { class: "row even" },
      h("button", { type: "button", class: "button primary", onclick: () => copy(link) }, icon("copy"), text.copy),
      shareButton(link),
    ),
    h("div", { class: "invitation-code" }, qr, h("div", {}, say(address, code))),
    loopbackWarning(),
    kind === "m" &&
      h("button", { type: "button", class: "button quiet small", onclick: watch }, icon("eye"), text.copyWatch),
  );
}
