// The groups made in this browser. Entering is the only way to ask the server whose a group is,
// and it makes anyone else a member, so a host is recognised here.

import { device } from "../../lib/storage.js";
import { session } from "../../net/connection.js";

/** @typedef {{ id: string, player?: string, at: number }} Hosted */

const mostKept = 20;

/** @returns {Hosted[]} */
const all = () => [device.get("hosted") ?? []].flat();

/** The present player's, the newest first. */
export const hostedGroups = () => all().filter(({ player }) => player === session.welcome?.player.id);

/** @param {string} id */
export const rememberHosted = (id) =>
  device.set("hosted", [{ id, player: session.welcome?.player.id, at: Date.now() }, ...all()].slice(0, mostKept));

/** @param {string} id */
export const forgetHosted = (id) =>
  device.set(
    "hosted",
    all().filter((hosted) => hosted.id !== id),
  );
