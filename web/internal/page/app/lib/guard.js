// Keeps a tap or a key from landing on a control that it was not meant for.
//
// A control is held for a moment when it has just been tapped, when it comes under the finger just after a tap,
// and when the words around it change. A held control ignores taps. It is marked with `aria-disabled`, since
// `disabled` would drop the keyboard's focus.
//
// Controls inside `data-quick` are made to be tapped in quick succession, so only coming under the finger holds them.
//
// Keys go to the focus and not to a place, so they have their own rule: a second press is ignored if the page has
// moved the focus since the first. Nothing is marked, or a screen reader would call the new control unavailable.

export const holdMs = 500;
/** How long after a tap its effects may still be arriving. */
const watchMs = 1000;
/** A second tap seldom lands just where the first did. These are the offsets looked at, in pixels. */
const spread = [-14, 0, 14];

const controls = "button, a, summary, label";

/** @type {Map<Element, number>} The held controls, each with the timer that releases it. */
const held = new Map();
/** @type {WeakSet<Element>} The controls that are disabled whether held or not. */
const disabled = new WeakSet();
let stopWatching = () => {};
/** @type {{ target: Element, at: number } | undefined} The last press of a key, until the person does anything else. */
let lastPress;

/** @param {Element} control */
function mark(control) {
  control.toggleAttribute("data-held", held.has(control) && !disabled.has(control));
  if (held.has(control) || disabled.has(control)) control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
}

/**
 * Marks a control as disabled, in a way that keeps its focus and outlasts a hold.
 * @param {Element} control
 * @param {boolean} isDisabled
 */
export function setDisabled(control, isDisabled) {
  if (isDisabled) disabled.add(control);
  else disabled.delete(control);
  mark(control);
}

/** @param {Element} control */
function release(control) {
  clearTimeout(held.get(control));
  held.delete(control);
  mark(control);
}

/** @param {Element} control */
function hold(control) {
  clearTimeout(held.get(control));
  held.set(control, setTimeout(release, holdMs, control));
  mark(control);
}

/** @param {Element} el */
const isQuick = (el) => el.matches("label, [data-quick] *");

/**
 * Holds the controls in `el`, whose content has changed. Those in the same `data-shifts` may have moved, and are held too.
 * @param {Element} el
 */
export function holdControls(el) {
  if (isQuick(el)) return;
  const area = el.closest("[data-shifts]") ?? el;
  for (const control of area.querySelectorAll(controls)) if (!isQuick(control)) hold(control);
}

/** @param {EventTarget | null} target */
const controlOf = (target) => (target instanceof Element ? target.closest(controls) : null);

/**
 * The controls that a second tap could reach now.
 * @param {MouseEvent} tap
 */
function underFinger({ clientX, clientY }) {
  const found = spread.flatMap((x) => spread.map((y) => document.elementFromPoint(clientX + x, clientY + y)));
  return found.flatMap((el) => controlOf(el) ?? []);
}

/**
 * Holds whatever comes under the finger in the moment after a tap.
 * @param {MouseEvent} tap
 */
function watch(tap) {
  stopWatching();
  const known = new Set(underFinger(tap));
  const observer = new MutationObserver(() => {
    for (const control of underFinger(tap)) {
      if (!known.has(control)) hold(control);
      known.add(control);
    }
  });
  observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  stopWatching = () => observer.disconnect();
  setTimeout(stopWatching, watchMs);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const byKey = event.isTrusted && event.detail === 0;
  if (byKey) return;
  const control = controlOf(event.target);
  if (control && held.has(control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  watch(event);
  if (control && !isQuick(control)) hold(control);
}

/**
 * Whether a press of Enter or Space only echoes the one before, because the key bounced or was kept down.
 * @param {Element} target
 * @param {boolean} isRepeat
 */
function isEcho(target, isRepeat) {
  if (target instanceof HTMLTextAreaElement) return false;
  if (!lastPress) return isRepeat;
  if (target !== lastPress.target) return isRepeat || performance.now() - lastPress.at < holdMs;
  return isRepeat && controlOf(target) !== null && !isQuick(target);
}

function forgetPress() {
  lastPress = undefined;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, repeat, target } = event;
  if (!(target instanceof Element)) return;
  // Elsewhere, Space scrolls or types.
  const presses = key === "Enter" || (key === " " && target.matches("button, summary"));
  if (!presses) return forgetPress();
  if (isEcho(target, repeat)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  lastPress = { target, at: performance.now() };
}

document.addEventListener("click", onClick, true);
document.addEventListener("keydown", onKey, true);
document.addEventListener("pointerdown", forgetPress, true);
document.addEventListener("input", forgetPress, true);
