// The players on this device, as they are shown and chosen.

import { fieldsOf, identity, own, playerKeys } from "../../net/identity.js";
import { changePlayer } from "../../net/player.js";
import { mayLeaveSeat } from "../../net/seat.js";
import { players as text } from "../../text/players.js";

/**
 * `name` is the chosen one, or "". `label` is never empty.
 * @typedef {{ key: string, id?: string, token?: string, name: string, label: string }} Known
 */

/**
 * @param {string} key
 * @returns {Known}
 */
export function playerAt(key) {
  const { get } = key === identity.key ? own() : fieldsOf(key);
  const name = String(get("name") ?? "");
  return { key, id: get("id"), token: get("token"), name, label: name || (get("madeUpName") ?? text.nameless) };
}

/** Everyone on the device, and this tab's guest, in the order of their names. */
export function allPlayers() {
  const keys = identity.guest ? [...playerKeys(), identity.key] : playerKeys();
  return keys.map(playerAt).sort((a, b) => a.label.localeCompare(b.label) || a.key.localeCompare(b.key));
}

export const otherPlayers = () => allPlayers().filter(({ key }) => key !== identity.key);

/**
 * Changes player, unless that would give up a seat which the present one wants to keep. Resolves with whether it did.
 * @param {() => void} change
 */
export async function switchPlayer(change) {
  const allowed = await mayLeaveSeat();
  if (allowed) changePlayer(change);
  return allowed;
}

/** @param {string} key */
export const switchTo = async (key) =>
  (key === identity.key && !identity.undecided) || switchPlayer(() => identity.choose(key));

/** In a host's trial tab, the next player is a trial too. */
export const switchToNewPlayer = (name = "") =>
  switchPlayer(() => {
    identity.becomeGuest(identity.guest ?? "unnamed");
    identity.name = name;
  });
