// The player's name, and how the page looks and sounds on this device.

import { h } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { session } from "../net/connection.js";
import { rename } from "../net/player.js";
import { common } from "../text/common.js";
import { openDialog } from "../ui/dialog.js";
import { choice, nameField } from "../ui/fields.js";

const text = common.settings;

export function applyTheme() {
  const theme = device.get("theme");
  const media = theme === "dark" ? "all" : theme === "light" ? "not all" : "(prefers-color-scheme: dark)";
  document.getElementById("dark")?.setAttribute("media", media);
}

export function openSettings() {
  const name = nameField();
  const theme = choice(text.theme, Object.entries(text.themes), device.get("theme") ?? "auto", (value) => {
    device.set("theme", value);
    applyTheme();
  });
  const sound = choice(text.sound, Object.entries(text.onOff), device.get("muted") ? "off" : "on", (value) =>
    device.set("muted", value === "off"),
  );
  // They are first offered when there is something to wait for.
  const notify = device.get("notify");
  const notifications =
    notify !== undefined &&
    choice(text.notifications, Object.entries(text.onOff), notify ? "on" : "off", (value) =>
      device.set("notify", value === "on"),
    );
  const { welcome } = session;
  const hidden = welcome && welcome.publicName !== name.input.value;
  const why = h("p", { class: "note" }, hidden ? text.strangersSee(welcome.publicName) : text.noAccount);
  const others = h(
    "div",
    { class: "row even" },
    h("a", { class: "button small", href: "players" }, text.switchPlayer),
    h("a", { class: "button small", href: "carry" }, text.carry),
  );
  openDialog({
    title: text.title,
    content: [name.el, why, others, theme, sound, notifications],
    confirm: text.save,
    onConfirm: () => rename(name.input.value),
  });
}
