// Where the browser blocks storage, values ride on the tab's history entry,
// which still survives a refresh.

const prefix = "mutorere.";

/** @type {Record<string, unknown>} */
const spare = history.state?.spare ?? {};

/**
 * What each new history entry must carry. `player` says whose it is, so that it can be dropped once they are forgotten.
 * @returns {{ spare: object, player: string | null }}
 */
export const historyState = () => ({ spare, player: tab.get("player") ?? null });

/** @param {URL} [address] a new address for the present entry */
export const markHistoryEntry = (address) => history.replaceState(historyState(), "", address);

/** @type {(start: string, keys: string[]) => string[]} */
const under = (start, keys) => keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));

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
        markHistoryEntry();
      }
    },

    /** The keys that hold a value. */
    keys() {
      const spared = Object.keys(spare).filter((key) => spare[key] !== undefined);
      const found = under(`${area}.`, spared);
      try {
        return [...found, ...under(prefix, Object.keys(window[area]))];
      } catch {
        return found;
      }
    },

    /**
     * Removes all that this app stored here.
     * @param {string[]} [except]
     */
    clear(except = []) {
      for (const key of this.keys()) if (!except.includes(key)) this.set(key, undefined);
    },
  };
}

/** Shared by this browser's tabs, and kept. */
export const device = open("localStorage");

/** This tab's own. */
export const tab = open("sessionStorage");
