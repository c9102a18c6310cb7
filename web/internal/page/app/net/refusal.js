/**
 * Whether the same request may succeed if it is sent again in a moment. This is the one rule for trying again
 * that docs/protocol.md states. Go has it as wire.Error.Temporary, and both are tested against one table.
 * @param {{ code: string, reason?: string }} refusal
 */
export function isTemporary({ code, reason }) {
  if (code === "unavailable") return reason !== "store_full" && reason !== "damaged";
  return code === "rate_limited";
}
