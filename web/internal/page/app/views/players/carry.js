// Gives the player their code, to take to another device or to keep.

import { fill, h } from "../../lib/dom.js";
import { whenOnline } from "../../net/connection.js";
import { identity, own } from "../../net/identity.js";
import { setTitle } from "../../shell/router.js";
import { players as words } from "../../text/players.js";
import { generate } from "../../third-party/lean-qr.js";
import { copy } from "../../ui/copy.js";
import { saveFile } from "../../ui/download.js";
import { linkTo, loopbackWarning } from "../../ui/invite.js";
import { action, way } from "../learn/desk.js";
import { writeCode, writeFragment } from "./code.js";
import { playerAt } from "./known.js";

const text = words.carry;

/**
 * Drawn here, since asking the server for the picture would put the token in an address.
 * @param {string} link
 */
function qrCode(link) {
  const canvas = h("canvas", { role: "img", "aria-label": text.qr });
  generate(link).toCanvas(canvas, { on: [0, 0, 0], off: [255, 255, 255] });
  return canvas;
}

/** @param {string} token */
function offer(token) {
  const { name, label } = playerAt(identity.key);
  const code = writeCode(token);
  const link = linkTo(`restore#${writeFragment(token, name)}`);
  const secret = h("div", { class: "card stack carry-secret", hidden: true });

  /** @type {(give: () => unknown) => () => void} */
  const giving = (give) => () => {
    own().set("carried", true);
    give();
  };

  // The code is not in the page until it is asked for, as the screen may be projected.
  function toggle() {
    secret.hidden = !secret.hidden;
    reveal.lastChild?.replaceWith(secret.hidden ? text.show : text.hide);
    const how = h("p", { class: "note" }, text.how(linkTo("restore").replace(/^https?:\/\//, "")));
    const written = h("p", { class: "carry-code", translate: "no" }, code);
    fill(secret, !secret.hidden && [qrCode(link), how, written, loopbackWarning()]);
  }

  const file = () => new Blob([text.file(label, link, code)], { type: "text/plain;charset=utf-8" });
  const save = giving(() => saveFile(text.fileName, file()));
  const copyCode = giving(() => copy(code));
  const reveal = action("eye", text.show, giving(toggle), "primary");
  return [
    h("p", {}, text.lead(label), " ", text.backup),
    h("p", { class: "callout" }, text.secret),
    h(
      "div",
      { class: "row even" },
      reveal,
      action("download", text.download, save),
      action("copy", text.copy, copyCode),
    ),
    secret,
  ];
}

/** @param {import("../../shell/router.js").View} view */
export default function carry({ root, signal }) {
  const body = h("div", { class: "stack" });
  const restore = way("user", words.restore.link, "restore", "quiet small");
  setTitle(text.title);
  root.append(h("div", { class: "page narrow stack" }, h("h1", {}, text.title), body, restore));
  function draw() {
    if (identity.token && !body.hasChildNodes()) fill(body, offer(identity.token));
  }
  draw();
  // A first visit has no token until the welcome.
  whenOnline(draw, signal);
}
