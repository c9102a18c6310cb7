import { holdControls } from "./guard.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */

/** @param {(Child | Child[])[]} children */
const nodes = (children) =>
  children
    .flat()
    .flatMap((child) => (child instanceof Node ? [child] : child || child === 0 ? [new Text(String(child))] : []));

/**
 * @template {Element} E
 * @param {E} el
 * @param {Props} props
 * @param {(Child | Child[])[]} children
 */
function build(el, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") el.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== null && name.startsWith("aria-")) el.setAttribute(name, String(value));
    else if (value || value === 0 || value === "") el.setAttribute(name, value === true ? "" : String(value));
  }
  el.append(...nodes(children));
  return el;
}

/**
 * Makes an element. Props are attributes, or listeners named like `onclick`. Strings never become markup.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Props} [props]
 * @param {(Child | Child[])[]} children
 */
export const h = (tag, props = {}, ...children) => build(document.createElement(tag), props, children);

/**
 * As `h`, for SVG.
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Props} [props]
 * @param {(Child | Child[])[]} children
 */
export const svg = (tag, props = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);

/**
 * Replaces an element's children.
 * @param {Element} el
 * @param {(Child | Child[])[]} children
 */
export const fill = (el, ...children) => el.replaceChildren(...nodes(children));

/**
 * Sets text only if it differs, so that screen readers do not repeat it.
 * @param {Element} el
 * @param {string} text
 */
export function setText(el, text) {
  if (el.textContent !== text) el.textContent = text;
}

/**
 * As `setText`, for a sentence that may name moves: a line never breaks at a move's hyphen.
 * @param {Element} el
 * @param {string} text
 */
export function setSentence(el, text) {
  const parts = text.split(/(\d+-\d+)/).map((part, i) => (i % 2 ? h("span", { class: "unbroken" }, part) : part));
  if (el.textContent !== text) fill(el, parts);
}

/**
 * Returns a function that rebuilds `el` only when its key changes, so that an
 * update does not pull a button from under a finger or the keyboard's focus.
 * When its words change, its controls ignore taps for a moment.
 * @param {HTMLElement} el
 * @param {() => void} [refocus] where focus goes if it was inside what is replaced
 * @returns {(key: unknown, content: () => Child | Child[]) => void}
 */
export function region(el, refocus) {
  /** @type {string | undefined} */
  let shown;
  return (key, content) => {
    const next = JSON.stringify([key]);
    if (next === shown) return;
    const isFirst = shown === undefined;
    shown = next;
    const hadFocus = el.contains(document.activeElement);
    const wasHeld = el.querySelector("[data-held]") !== null;
    const words = el.textContent;
    fill(el, content());
    if (wasHeld || (!isFirst && el.textContent !== words)) holdControls(el);
    if (hadFocus) refocus?.();
  };
}

/**
 * Calls `tick` every `ms` until the signal aborts.
 * @param {number} ms
 * @param {() => void} tick
 * @param {AbortSignal} signal
 */
export function every(ms, tick, signal) {
  if (signal.aborted) return;
  const timer = setInterval(tick, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}
