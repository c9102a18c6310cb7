/**
 * A typed source of events. Listeners run in the order they were added.
 * @template Events
 */
export class Emitter {
  /** @type {Map<keyof Events, Set<(value: any) => void>>} */
  #listeners = new Map();

  /**
   * @template {keyof Events} K
   * @param {K} name
   * @param {(value: Events[K]) => void} listener
   * @param {AbortSignal} [signal] removes the listener
   */
  on(name, listener, signal) {
    if (signal?.aborted) return;
    const set = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, set.add(listener));
    signal?.addEventListener("abort", () => set.delete(listener));
  }

  /**
   * @template {keyof Events} K
   * @param {K} name
   * @param {Events[K]} value
   */
  emit(name, value) {
    const set = this.#listeners.get(name);
    for (const listener of [...(set ?? [])]) if (set?.has(listener)) listener(value);
  }
}
