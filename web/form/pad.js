// The grid under a field, on which cards are tapped or a range is painted.

import { grid } from "../blocks/grid/grid.js";
import { button, h } from "../dom.js";

/**
 * @param {Field} field
 * @param {import("./form.js").FormActions} actions
 */
export function makePad(field, actions) {
  const widget = grid({ run: async ({ edit }) => edit && actions.edit(edit) });
  const element = h("div", { class: "pad", hidden: true }, widget.element);
  const paint = { edit: { kind: "pad", field: field.name } };
  let text = "";
  /** @type {string | null} */
  let drawn = null;

  const draw = async () => {
    if (element.hidden || text === drawn) return;
    drawn = text;
    const cells = await actions.padOf(field.name, text);
    if (cells) widget.update({ ...cells, title: "", label: field.label, paint });
  };
  const flip = () => {
    element.hidden = !element.hidden;
    toggle.setAttribute("aria-expanded", String(!element.hidden));
    draw();
  };
  const toggle = button(field.pad, flip, { class: "link aside", "aria-expanded": "false" });

  return {
    element,
    toggle,
    open() {
      if (element.hidden) flip();
    },
    /** @param {string} next */
    setText(next) {
      text = next;
      draw();
    },
  };
}
