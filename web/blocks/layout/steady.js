// Keeps the slider, grid or button that is in use under the finger, while what is above it changes height.

const STEADY = ".board, .track, .tab-list, .buttons, .pokertable";

/** @type {Element | null} */
let held = null;

for (const type of ["pointerdown", "keydown"]) {
  const note = (/** @type {Event} */ { target }) => {
    held = target instanceof Element ? target.closest(STEADY) : null;
  };
  addEventListener(type, note, { capture: true });
}

/** @param {() => void} redraw */
export function steadily(redraw) {
  const before = held?.getBoundingClientRect();
  redraw();
  if (!held?.isConnected || !before || before.bottom <= 0 || before.top > innerHeight) return;
  const moved = () => Number(held?.getBoundingClientRect().top) - before.top;
  const panel = held.closest(".panel");
  if (moved()) panel?.scrollBy(0, moved());
  if (moved() && !(panel && getComputedStyle(panel).position === "sticky")) scrollBy(0, moved());
}
