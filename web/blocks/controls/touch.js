// Tells a swipe from a drag, so that a finger moving up or down only ever scrolls.

/** A finger that has moved less than this many pixels is still tapping. */
export const TAP_SLOP = 8;

/**
 * Makes a range input safe to scroll over. A browser moves the thumb as soon as a finger lands on
 * the track; here a finger moves it only by a tap or a sideways drag. It fires `input` as usual.
 * The input's parent takes the touches (see slider.css), so it must hold nothing else to tap.
 * @param {HTMLInputElement} range
 * @param {HTMLElement} track its parent, of class `track`
 */
export function touchSafe(range, track) {
  /** @type {{ x: number, y: number, isDragging: boolean } | null} */
  let finger = null;

  /** @param {number} x */
  function moveTo(x) {
    const { left, width } = range.getBoundingClientRect();
    const thumb = Number.parseFloat(getComputedStyle(range).getPropertyValue("--thumb"));
    const [low, high, before] = [Number(range.min), Number(range.max), range.value];
    range.value = String(low + ((high - low) * (x - left - thumb / 2)) / (width - thumb));
    if (range.value !== before) range.dispatchEvent(new Event("input", { bubbles: true }));
  }

  track.addEventListener("pointerdown", ({ target, pointerId, clientX, clientY }) => {
    if (target === range) return;
    finger = { x: clientX, y: clientY, isDragging: false };
    track.setPointerCapture(pointerId);
  });
  track.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!finger) return;
    const [across, down] = [Math.abs(clientX - finger.x), Math.abs(clientY - finger.y)];
    finger.isDragging ||= across > TAP_SLOP && across > down;
    if (finger.isDragging) moveTo(clientX);
    else if (down > TAP_SLOP) finger = null;
  });
  for (const end of ["pointerup", "pointercancel"]) {
    track.addEventListener(end, () => {
      finger = null;
    });
  }
  // A touch that only stops the page from coasting makes no click.
  track.addEventListener("click", ({ target, clientX }) => target !== range && moveTo(clientX));
  track.classList.add("touch-safe");
}
