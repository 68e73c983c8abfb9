// A set of choices: a row of buttons, a breadcrumb trail, or a menu.

import { h, swatch } from "../dom.js";
import { redrawn } from "./text.js";

/**
 * @param {Actions} actions
 * @returns {Widget<Buttons>}
 */
export function buttons(actions) {
  return redrawn((block) => [
    block.title && h("h2", {}, block.title),
    block.layout === "menu"
      ? menu(block, actions)
      : h("div", { class: block.layout }, ...block.buttons.map((choice) => key(choice, actions))),
  ]);
}

/**
 * @param {Button} choice
 * @param {Actions} actions
 */
function key({ label, detail, colour, selected, command }, actions) {
  return h(
    "button",
    { type: "button", "aria-current": selected && "true", onclick: () => actions.run(command) },
    h("span", {}, swatch(colour), label),
    detail && h("span", { class: "detail" }, detail),
  );
}

/**
 * @param {Buttons} block
 * @param {Actions} actions
 */
function menu({ title, buttons: choices }, actions) {
  const options = choices.map(({ label, detail }) =>
    h("option", {}, detail ? `${label} · ${detail}` : label),
  );
  const onchange = () => actions.run(choices[element.selectedIndex].command);
  const element = h("select", { "aria-label": title, onchange }, ...options);
  element.selectedIndex = choices.findIndex(({ selected }) => selected);
  return element;
}
