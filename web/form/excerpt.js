// Shows only the start of a very long text, which a browser would take seconds to lay out.

import { button, h } from "../dom.js";
import { say } from "../words.js";

const LONGEST_SHOWN = 200_000;
const EXCERPT = 2000;

/**
 * @param {HTMLTextAreaElement | HTMLInputElement} box
 * @param {(text: string) => void} type
 */
export function makeExcerpt(box, type) {
  let whole = "";
  const showAll = () => {
    if (box.readOnly) box.value = whole;
    box.readOnly = false;
    note.hidden = true;
    box.focus();
  };
  const clear = () => {
    type("");
    box.focus();
  };
  const note = h(
    "p",
    { class: "summary excerpt", hidden: true },
    h("span", {}, say("All of this long text counts, but only its start is shown.")),
    button(say("Edit all of it"), showAll, { class: "link" }),
    button(say("Clear"), clear, { class: "link" }),
  );
  return {
    note,
    showAll,
    /** @param {string} text */
    show(text) {
      whole = text;
      if (box.value === text) return;
      box.readOnly = text.length > LONGEST_SHOWN;
      note.hidden = !box.readOnly;
      box.value = box.readOnly ? `${text.slice(0, EXCERPT)}…` : text;
    },
  };
}
