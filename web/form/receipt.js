// The notice under a field that says what a paste or a file held, with Undo and a choice of encoding.

import { button, fill, h } from "../dom.js";
import { say, worded } from "../words.js";

/**
 * @param {import("./form.js").FormActions} actions
 * @param {() => void} focus puts the keyboard back in the field
 */
export function makeReceipt(actions, focus) {
  const element = h("div", { hidden: true });
  /** @type {import("./editor.js").Receipt | undefined} */
  let shown;
  /** @type {(() => void) | undefined} */
  let undo;
  const undoButton = button(say("Undo"), () => {
    undo?.();
    focus();
  });

  /** @param {EditEvent} event the opening of a file, which is repeated */
  const encodingMenu = (event) => {
    const options = [["", say("Guessed")], ...actions.encodings].map(([value, label]) =>
      h("option", { value, selected: value === (event.encoding ?? "") }, label),
    );
    const onchange = () => actions.edit({ ...event, encoding: menu.value });
    const menu = h("select", { onchange }, ...options);
    return h("label", { class: "encoding" }, say("Wrong letters? Encoding"), menu);
  };

  return {
    element,
    /**
     * @param {import("./editor.js").Receipt} [receipt]
     * @param {() => void} [undoIt]
     */
    set(receipt, undoIt) {
      undo = undoIt;
      undoButton.hidden = !undo;
      element.hidden = !receipt;
      if (receipt === shown) return;
      shown = receipt;
      if (!receipt) return fill(element);
      const { notices, isRefusal, event } = receipt;
      const hadFocus = element.contains(document.activeElement);
      const menu = Boolean(event.files) && !event.isPlain && encodingMenu(event);
      const lines = notices.map((notice) => h("p", {}, worded(notice)));
      element.className = isRefusal ? "notice warning" : "notice";
      fill(element, h("div", {}, ...lines, menu), undoButton);
      if (hadFocus && menu) menu.querySelector("select")?.focus();
    },
  };
}
