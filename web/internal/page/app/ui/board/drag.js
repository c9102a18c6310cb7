/** How far a finger may wander, in board units, and still be tapping. */
const tapSlack = 7;

/**
 * Lets a point's piece be dragged. A tap is left to the button's own click.
 * @param {HTMLElement} button
 * @param {HTMLElement} board
 * @param {{ can: () => boolean, move: (at: [number, number]) => void, drop: (at?: [number, number]) => void }} piece
 */
export function makeDraggable(button, board, piece) {
  /** @type {[number, number] | undefined} */
  let start;
  let dragged = false;

  /** @type {(event: PointerEvent) => [number, number]} */
  const locate = ({ clientX, clientY }) => {
    const { left, top, width } = board.getBoundingClientRect();
    return [((clientX - left) / width) * 200 - 100, ((clientY - top) / width) * 200 - 100];
  };

  button.addEventListener("pointerdown", (event) => {
    dragged = false;
    if (event.button !== 0 || !piece.can()) return;
    start = locate(event);
    button.setPointerCapture(event.pointerId);
  });
  button.addEventListener("pointermove", (event) => {
    if (!start) return;
    const at = locate(event);
    dragged ||= Math.hypot(at[0] - start[0], at[1] - start[1]) > tapSlack;
    if (dragged) piece.move(at);
  });
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (start && dragged) piece.drop(event.type === "pointerup" ? locate(event) : undefined);
    start = undefined;
  };
  button.addEventListener("pointerup", release);
  button.addEventListener("pointercancel", release);
  // A mouse follows a drag with a click; a key's click has no detail.
  button.addEventListener("click", (event) => dragged && event.detail > 0 && event.stopImmediatePropagation());
}
