// The slider beside a number's box.

import { touchSafe } from "../blocks/controls/touch.js";
import { button, h, setText } from "../dom.js";
import { say } from "../words.js";

/**
 * @param {Field} field
 * @param {Scale} declared
 * @param {(text: string) => void} type
 */
export function makeSlider(field, declared, type) {
  const range = h("input", {
    type: "range",
    "aria-label": say("Slider: {label}", { label: field.label }),
    oninput: () => type(range.value),
  });
  const tick = h("span", { class: "tick", hidden: true });
  // An empty field takes the marked value.
  const reset = button("", () => type(""), { class: "link", hidden: true });
  let text = "";
  /** @type {Mark | undefined} */
  let mark;
  let isHeld = false;
  let scale = declared;

  const draw = () => {
    // Bounds that follow the scenario must not move under a finger.
    if (!isHeld) scale = mark?.scale ?? declared;
    const { low, high, step } = scale;
    Object.assign(range, { min: low, max: high, step });
    const typed = Number.parseFloat(
      (text || field.default)
        .normalize("NFKC")
        .replace(/,(?=\d{3}\b)/g, "")
        .replace(",", "."),
    );
    const value = Number.isNaN(typed) ? mark?.value : typed;
    if (value !== undefined && !isHeld) range.value = String(value);
    const share = mark ? (mark.value - low) / (high - low) : -1;
    tick.hidden = !(share >= 0 && share <= 1);
    tick.style.setProperty("--at", String(share));
    setText(reset, mark?.label);
  };
  const track = h("div", { class: "track" }, tick, range);
  touchSafe(range, track);
  track.addEventListener("pointerdown", () => {
    isHeld = true;
  });
  for (const end of ["pointerup", "pointercancel", "focusout"]) {
    track.addEventListener(end, () => {
      isHeld = false;
    });
  }

  return {
    element: h("div", { class: "range" }, track, reset),
    /** @param {string} next */
    setText(next) {
      text = next;
      draw();
    },
    /** @param {Mark} [next] */
    setMark(next) {
      mark = next;
      draw();
    },
  };
}
