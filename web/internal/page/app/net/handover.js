// Which of a shared device's players is at it now. All its tabs know, so that only one of them waits in a group's line.

import { device } from "../lib/storage.js";
import { identity } from "./identity.js";

/** Time for the last player's tab to hear of a handover, and for its cancel to reach the server. */
const handoverMs = 2000;

/** On the clock of `performance.now`. */
let handoverEndsAt = 0;

/** Whether another player has taken the device since this tab's did. */
export const handedOver = () => identity.guest !== "trial" && (device.get("present") ?? identity.key) !== identity.key;

/** Tells the other tabs who is at the device now. A host's trial pupils are all there at once. */
export function claimDevice() {
  if (identity.guest === "trial") return;
  if (handedOver()) handoverEndsAt = performance.now() + handoverMs;
  device.set("present", identity.key);
}

/** How much longer the player who had the device before may still be in line. */
export const handoverLeftMs = () => Math.max(0, handoverEndsAt - performance.now());
