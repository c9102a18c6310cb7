// Where the browser blocks storage, values ride on the tab's history entry,
// which still survives a refresh.

const prefix = "mutorere.";

/** @type {Record<string, unknown>} */
const spare = history.state?.spare ?? {};

/** What each new history entry must carry. */
export const historyState = () => ({ spare });

/** @param {"localStorage" | "sessionStorage"} area */
function open(area) {
  return {
    /**
     * @param {string} key
     * @returns {any} undefined when nothing readable is stored
     */
    get(key) {
      if (`${area}.${key}` in spare) return spare[`${area}.${key}`];
      try {
        return JSON.parse(window[area].getItem(prefix + key) ?? "");
      } catch {
        return undefined;
      }
    },

    /**
     * @param {string} key
     * @param {unknown} value any JSON value; undefined removes the key
     */
    set(key, value) {
      try {
        if (value === undefined) window[area].removeItem(prefix + key);
        else window[area].setItem(prefix + key, JSON.stringify(value));
        delete spare[`${area}.${key}`];
      } catch {
        spare[`${area}.${key}`] = value;
        history.replaceState(historyState(), "");
      }
    },

    /** Removes all that this app stored here. */
    clear() {
      for (const key of Object.keys(spare)) if (key.startsWith(area)) delete spare[key];
      history.replaceState(historyState(), "");
      try {
        for (const key of Object.keys(window[area])) if (key.startsWith(prefix)) window[area].removeItem(key);
      } catch {
        // Blocked storage holds nothing.
      }
    },
  };
}

/** Shared by this browser's tabs, and kept. */
export const device = open("localStorage");

/** This tab's own. */
export const tab = open("sessionStorage");
