// Who this tab plays as: the device's player, unless the tab has its own.

import { device, tab } from "../lib/storage.js";

const store = () => (tab.get("apart") ? tab : device);

/**
 * Held here too: two tabs opened together each get a token, and each must keep its own.
 * @type {string | undefined}
 */
let held;

export const identity = {
  /** @returns {string | undefined} */
  get token() {
    return held ?? store().get("token");
  },
  set token(token) {
    if (token === undefined || store().get("token") === undefined) store().set("token", token);
    held = token;
  },

  /** @returns {string} the chosen name, or "" */
  get name() {
    return store().get("name") ?? "";
  },
  set name(name) {
    store().set("name", name || undefined);
  },

  /** Whether another tab has told the device to forget this player. */
  get forgotten() {
    return held !== undefined && store().get("token") === undefined;
  },

  /** Makes this tab a new player, and leaves the device's alone. */
  split() {
    held = undefined;
    tab.clear();
    tab.set("apart", true);
  },

  forget() {
    held = undefined;
    device.clear();
    tab.clear();
  },
};
