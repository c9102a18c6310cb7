// The groups that this browser's players host. Entering a group makes anyone but its host a member,
// so a host is recognised here first.

import { device } from "../../lib/storage.js";
import { api } from "../../net/api.js";
import { session } from "../../net/connection.js";

/** @import { PlayerRecord } from "../learn/answers" */
/** @typedef {{ id: string, title?: string, player?: string, at: number }} Hosted */

/** For each player. */
const mostKept = 100;

/** @returns {Hosted[]} */
const all = () => [device.get("hosted") ?? []].flat();

/** @param {(hosted: Hosted) => boolean} keep */
const prune = (keep) => device.set("hosted", all().filter(keep));

/** The present player's, the newest first. */
export const hostedGroups = () => all().filter(({ player }) => player === session.welcome?.player.id);

/** @param {string} id */
export const hosts = (id) => hostedGroups().some((hosted) => hosted.id === id);

/**
 * @param {NonNullable<PlayerRecord["groups"]>} groups
 * @param {string | undefined} player their host's id
 */
export function rememberHosted(groups, player) {
  const added = groups.map(({ id, title, createdAt }) => ({ id, title, player, at: createdAt }));
  const kept = all().filter((hosted) => hosted.player === player && !groups.some(({ id }) => id === hosted.id));
  const newest = [...added, ...kept].sort((a, b) => b.at - a.at).slice(0, mostKept);
  device.set("hosted", [...newest, ...all().filter((hosted) => hosted.player !== player)]);
}

/** Adds the groups that the present player made on other devices. Without an answer, the list stays as it is. */
export async function fetchHosted() {
  const player = session.welcome?.player.id;
  /** @type {PlayerRecord | undefined} */
  const record = await api("me", { auth: true }).catch(() => undefined);
  if (record?.groups?.length && player === session.welcome?.player.id) rememberHosted(record.groups, player);
}

/** @param {string} id */
export const forgetHosted = (id) => prune((hosted) => hosted.id !== id);

/** @param {string | undefined} player a host's id */
export const forgetHost = (player) => prune((hosted) => hosted.player !== player);
