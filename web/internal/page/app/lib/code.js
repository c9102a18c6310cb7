/**
 * An id as the server writes it, from one as people type it.
 * @param {string} typed
 */
export const tidyCode = (typed) =>
  typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/o/g, "0")
    .replace(/[il]/g, "1");

/**
 * The id to ask the server for, from one in an address. It is never empty or too long, so a wrong one is simply not found.
 * @param {string} typed
 */
export const idToAsk = (typed) => tidyCode(typed).slice(0, 32) || "-";

/**
 * An id in two halves, for reading aloud.
 * @param {string} id
 */
export const spellCode = (id) => `${id.slice(0, id.length / 2)} ${id.slice(id.length / 2)}`.toUpperCase();

/** @param {string} id */
const kindOf = (id) => (/^[0-9a-hjkmnp-tv-z]+$/.test(id) ? { 10: "m", 6: "g" }[id.length] : undefined);

/**
 * The path that a typed code, or a link among other words, leads to.
 * @param {string} typed
 */
export function pathOfCode(typed) {
  const link = /.*(?:^|\/)([mg])\/([^?]*)(\?watch)?/i.exec(typed.replace(/\s|%20/g, ""));
  // More words may follow a link.
  const id = link ? tidyCode(link[2]).slice(0, /m/i.test(link[1]) ? 10 : 6) : tidyCode(typed);
  const kind = kindOf(id);
  if (!kind || (link && kind !== link[1].toLowerCase())) return undefined;
  return `${kind}/${id}${link?.[3] ? "?watch" : ""}`;
}
