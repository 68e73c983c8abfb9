// Turns a drag across a grid into one stroke of cells.

const SAMPLE_PIXELS = 6;
const CLICK_FOLLOWS_MS = 500;

/**
 * @param {HTMLElement} board
 * @param {object} grid
 * @param {(target: EventTarget | null) => number} grid.indexOf
 * @param {(index: number) => number} grid.weightFrom
 * @param {(indexes: number[], weight: number) => void} grid.paint
 */
export function paintByPointer(board, { indexOf, weightFrom, paint }) {
  /** @type {{ cells: Map<number, Element>, weight: number, x: number, y: number } | null} */
  let stroke = null;
  let endedAt = Number.NEGATIVE_INFINITY;

  /**
   * A quick drag skips cells, so the whole way from the last point is covered.
   * @param {PointerEvent} event
   */
  function extend({ clientX, clientY }) {
    if (!stroke) return;
    const [dx, dy] = [clientX - stroke.x, clientY - stroke.y];
    const samples = Math.ceil(Math.hypot(dx, dy) / SAMPLE_PIXELS) || 1;
    for (let sample = 0; sample <= samples; sample++) {
      const square = document.elementFromPoint(
        stroke.x + (dx * sample) / samples,
        stroke.y + (dy * sample) / samples,
      );
      if (!square || indexOf(square) < 0) continue;
      stroke.cells.set(indexOf(square), square);
      square.setAttribute("data-stroke", stroke.weight ? "add" : "remove");
    }
    Object.assign(stroke, { x: clientX, y: clientY });
  }

  /** @param {PointerEvent} event */
  function finish({ type }) {
    if (!stroke) return;
    for (const square of stroke.cells.values()) square.removeAttribute("data-stroke");
    if (type === "pointerup") paint([...stroke.cells.keys()], stroke.weight);
    [stroke, endedAt] = [null, performance.now()];
  }

  board.addEventListener("pointerdown", (event) => {
    const index = indexOf(event.target);
    if (board.dataset.mode !== "paint" || index < 0 || event.button !== 0) return;
    /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
    stroke = { cells: new Map(), weight: weightFrom(index), x: event.clientX, y: event.clientY };
    extend(event);
  });
  board.addEventListener("pointermove", extend);
  board.addEventListener("pointerup", finish);
  board.addEventListener("pointercancel", finish);

  return { hasJustPainted: () => performance.now() - endedAt < CLICK_FOLLOWS_MS };
}
