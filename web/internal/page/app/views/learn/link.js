/**
 * A value in a link, without the punctuation of a sentence that the link was copied from.
 * @param {URLSearchParams} query
 * @param {string} name
 */
export const linkedValue = (query, name) => query.get(name)?.replace(/[^a-z\d]+$/i, "");
