// The players whom this browser knows, and which of them this tab plays as.
//
// Each player has a random key, under which their fields are stored. A browser's first player has the
// key "", and so the bare fields in which the first release kept its only player. A tab of that
// release therefore goes on working beside this one.

import { root } from "../lib/config.js";
import { device, markHistoryEntry, tab } from "../lib/storage.js";

/**
 * `id` and `madeUpName` come from the server's welcome. `carried` says that the player's code has been given out.
 * `seeks` are the ids of their latest seeks in the lobby, and `slowMatches` of those whose end they have not seen.
 * @typedef {"token" | "name" | "id" | "madeUpName" | "puzzles" | "carried" | "nameAsked" | "seeks"
 *   | "slowMatches"} Field
 */

/**
 * A guest is stored in the tab, and goes with it. An "unnamed" one moves to the device on giving a name.
 * A "trial" one is a host's rehearsal, and never does.
 * @typedef {"unnamed" | "trial"} Guest
 */

/** @type {Field[]} */
const fields = ["token", "name", "id", "madeUpName", "puzzles", "carried", "nameAsked", "seeks", "slowMatches"];
const mostForgottenKeys = 200;

const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join("");

/**
 * One player's fields.
 * @param {string} key
 */
export function fieldsOf(key, area = device) {
  const prefix = key && `player.${key}.`;
  return {
    /** @param {Field} field */
    get: (field) => area.get(prefix + field),
    /** @type {(field: Field, value: unknown) => void} */
    set: (field, value) => area.set(prefix + field, value),
  };
}

/** The keys of the players on this device, guests aside. */
export function playerKeys() {
  const found = device.keys().map((stored) => /^(?:player\.(\d+)\.)?(?:token|name)$/.exec(stored));
  return [...new Set(found.flatMap((match) => (match ? [match[1] ?? ""] : [])))];
}

/** Keys are never used twice, so that what a forgotten player left in a tab or its history can be told apart. */
const forgottenKeys = () => [device.get("forgotten") ?? []].flat();

/** @param {string} key */
const wasForgotten = (key) => forgottenKeys().includes(key) && !playerKeys().includes(key);

/** The key for the next player of an empty device. It is stored, so that two tabs cannot each make one. */
const vacantKey = () => device.get("vacant") ?? "";

/** The first release did not mark its history entries. They are its only player's. */
function keyOfHistoryEntry() {
  const { spare, player = "" } = history.state ?? {};
  return spare ? player : null;
}

/** The key of this tab's player. */
let key = "";

/**
 * Held here too: two tabs opened together each get a token, and each must keep its own.
 * @type {string | undefined}
 */
let held;

/** The fields of this tab's player. */
export const own = () => fieldsOf(key, identity.guest ? tab : device);

/**
 * @param {string} next
 * @param {Guest} [guest]
 */
function become(next, guest) {
  key = next;
  held = undefined;
  tab.clear();
  tab.set("player", key);
  tab.set("guest", guest);
  markHistoryEntry();
}

function keepGuest() {
  for (const field of fields) fieldsOf(key).set(field, own().get(field));
  tab.set("guest", undefined);
}

export const identity = {
  get key() {
    return key;
  },

  /** @returns {Guest | undefined} */
  get guest() {
    return tab.get("guest");
  },

  /** @returns {string | undefined} */
  get token() {
    return held ?? own().get("token");
  },
  set token(token) {
    if (token === undefined || own().get("token") === undefined) own().set("token", token);
    held = token;
  },

  /** @returns {string} the chosen name, or "" */
  get name() {
    return own().get("name") ?? "";
  },
  set name(name) {
    own().set("name", name || undefined);
    if (name && identity.guest === "unnamed") keepGuest();
  },

  /** Whether the device has several players, and this tab has not been told which one it is. */
  get undecided() {
    return tab.get("player") === undefined;
  },

  /** Whether this page's player has been forgotten by another tab, or replaced by a later page in this one. */
  get outdated() {
    const erased = held !== undefined && own().get("token") === undefined;
    return erased || wasForgotten(key) || (tab.get("player") ?? key) !== key;
  },

  /** @param {string} chosen the key of a player on this device */
  choose: (chosen) => become(chosen),

  /** @param {Guest} guest */
  becomeGuest: (guest) => become(newKey(), guest),

  /**
   * Puts a player from elsewhere on this device, and returns their key.
   * @param {string} token
   * @param {string} name
   */
  add(token, name) {
    const added = newKey();
    fieldsOf(added).set("token", token);
    fieldsOf(added).set("name", name || undefined);
    fieldsOf(added).set("carried", true);
    return added;
  },

  /**
   * Erases one player. The device's settings go with its last one. A tab that forgets its own player becomes a new one.
   * @param {string} gone
   */
  forget(gone) {
    const forgotten = [gone, ...forgottenKeys()].slice(0, mostForgottenKeys);
    const isOwn = gone === key && !identity.undecided;
    const last = (isOwn || identity.undecided) && playerKeys().every((other) => other === gone);
    device.set("vacant", newKey());
    device.set("forgotten", forgotten);
    if (last) device.clear(["vacant", "forgotten"]);
    else for (const field of fields) fieldsOf(gone).set(field, undefined);
    if (!isOwn) return;
    if (last) become(vacantKey());
    else identity.becomeGuest(identity.guest ?? "unnamed");
  },
};

/** Turns a history entry of a forgotten player into the front page. */
export function dropForgottenEntry() {
  if (wasForgotten(keyOfHistoryEntry())) markHistoryEntry(root);
}

/** The first release kept a second player in the bare fields of a tab marked "apart". They stay, for its sake. */
function migrateApartTab() {
  key = newKey();
  tab.set("player", key);
  tab.set("guest", "unnamed");
  own().set("token", tab.get("token"));
  identity.name = tab.get("name");
}

/** Works out who this tab plays as. */
function identify() {
  const keys = playerKeys();
  const wasFirstPlayer = keyOfHistoryEntry() === "" && keys.includes("");
  dropForgottenEntry();
  if (wasForgotten(tab.get("player"))) tab.clear();
  if (identity.undecided && tab.get("apart")) return migrateApartTab();
  key = tab.get("player") ?? (wasFirstPlayer ? "" : (keys[0] ?? vacantKey()));
  if (wasFirstPlayer || keys.length < 2) tab.set("player", key);
}

identify();
