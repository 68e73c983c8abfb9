// A slider in the view, which moves a focus or drags a lock.

import { button, h, patch } from "../../dom.js";
import { setRich } from "../poker/cards.js";
import { touchSafe } from "./touch.js";

// While the user is moving it, the values that come back from Python lag behind the thumb.
const SETTLE_MS = 600;

/**
 * @param {Actions} actions
 * @returns {Widget<Slider>}
 */
export function slider(actions) {
  const [name, readout] = [h("label"), h("p", { class: "readout" })];
  const [ticks, marks] = [h("span"), h("div", { class: "marks" })];
  const range = h("input", { type: "range", oninput: () => move(range.valueAsNumber) });
  const track = h("span", { class: "track" }, ticks, range);
  touchSafe(range, track);
  /** @type {Slider} */
  let shown;
  let settling = 0;

  /** @param {number} value */
  function move(value) {
    actions.run(withValue(shown.command, value), shown.id);
    range.value = String(value);
    clearTimeout(settling);
    settling = setTimeout(() => {
      settling = 0;
    }, SETTLE_MS);
  }

  return {
    element: h("section", {}, h("div", { class: "title" }, name, readout), track, marks),
    update(block) {
      shown = block;
      range.id = `slider-${block.id}`;
      name.htmlFor = range.id;
      setRich(name, block.label);
      setRich(readout, block.readout);
      Object.assign(range, { min: block.low, max: block.high, step: block.step });
      if (!settling) range.value = String(block.value);
      range.setAttribute("aria-valuetext", block.readout);
      const span = block.high - block.low || 1;
      patch(
        ticks,
        ...block.marks.map(([at]) =>
          h("span", { class: "tick", style: `--at: ${(at - block.low) / span}` }),
        ),
      );
      patch(
        marks,
        ...block.marks.map(([at, label]) => button(label, () => move(at), { class: "link" })),
      );
    },
  };
}

/**
 * @param {Command} command
 * @param {number} value
 * @returns {Command}
 */
function withValue({ focus, edit }, value) {
  if (edit && edit.kind !== "set") return { edit: { ...edit, value } };
  const texts = /** @type {Texts} */ (edit?.fields ?? focus);
  // Of several keys, the empty one takes the value.
  const keys = Object.keys(texts);
  const moved = { ...texts, [keys.find((key) => !texts[key]) ?? keys[0]]: String(value) };
  return edit ? { edit: { ...edit, fields: moved } } : { focus: moved };
}
