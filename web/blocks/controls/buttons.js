// A set of choices: a row of buttons, a breadcrumb trail, a switch, a player's actions, or a menu.

import { h } from "../../dom.js";
import { say } from "../../words.js";
import { rich } from "../poker/cards.js";
import { redrawn } from "../text.js";
import { commandButton } from "./command-button.js";

/** @type {Record<string, string>} */
const CLASSES = { row: "row", trail: "trail", switch: "switch", actions: "moves" };

/**
 * @param {Actions} actions
 * @returns {Widget<Buttons>}
 */
export function buttons(actions) {
  const { element, update } = redrawn((/** @type {Buttons} */ block) => [
    block.title && h("h2", {}, ...rich(block.title)),
    block.layout === "menu"
      ? menu(block, actions)
      : h(
          "div",
          { class: CLASSES[block.layout] },
          ...block.buttons.map((choice) => commandButton(choice, actions)),
        ),
  ]);
  return {
    element,
    update(block) {
      update(block);
      // A trail that keeps to one line shows the current step.
      const trail = element.querySelector(".trail");
      const step = trail?.querySelector("[aria-current]") ?? trail?.lastElementChild;
      if (trail && step && trail.scrollWidth > trail.clientWidth)
        trail.scrollLeft +=
          step.getBoundingClientRect().right - element.getBoundingClientRect().right;
    },
  };
}

/**
 * @param {Buttons} block
 * @param {Actions} actions
 */
function menu({ title, buttons: choices }, actions) {
  const options = choices.map(({ label, detail }) =>
    h("option", {}, detail ? `${label} · ${detail}` : label),
  );
  const onchange = (/** @type {Event} */ { target }) =>
    actions.run(choices[/** @type {HTMLSelectElement} */ (target).selectedIndex].command);
  const element = h("select", { "aria-label": title || say("Choices"), onchange }, ...options);
  element.selectedIndex = choices.findIndex(({ selected }) => selected);
  return element;
}
