// Turns a drag across a grid into one stroke of cells.
// A finger that starts up or down scrolls the page; once it has started sideways it paints.

import { TAP_SLOP } from "../controls/touch.js";

const SAMPLE_PIXELS = 6;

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
  let hasPainted = false;

  /** @param {PointerEvent} event */
  function move({ clientX, clientY, pointerType, isPrimary }) {
    if (!stroke || !isPrimary) return;
    const [dx, dy] = [clientX - stroke.x, clientY - stroke.y];
    if (!stroke.cells.size) {
      if (Math.hypot(dx, dy) <= TAP_SLOP) return;
      if (pointerType !== "mouse" && Math.abs(dy) >= Math.abs(dx)) return end();
    }
    // A quick drag skips cells, so the whole way from the last point is covered.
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

  function end() {
    for (const square of stroke?.cells.values() ?? []) square.removeAttribute("data-stroke");
    stroke = null;
  }

  board.addEventListener("pointerdown", (event) => {
    end();
    hasPainted = false;
    const index = indexOf(event.target);
    if (board.dataset.mode !== "paint" || index < 0 || event.button !== 0 || !event.isPrimary)
      return;
    /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
    stroke = { cells: new Map(), weight: weightFrom(index), x: event.clientX, y: event.clientY };
  });
  board.addEventListener("pointermove", move);
  board.addEventListener("pointercancel", end);
  board.addEventListener("pointerup", () => {
    const finished = stroke;
    end();
    hasPainted = Boolean(finished?.cells.size);
    if (finished && hasPainted) paint([...finished.cells.keys()], finished.weight);
  });

  return {
    /** Whether this click is only the end of a stroke. */
    swallowsClick() {
      const swallows = hasPainted;
      hasPainted = false;
      return swallows;
    },
  };
}
