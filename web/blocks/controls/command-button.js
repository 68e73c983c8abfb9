// A button that runs a command, by a tap or by its key.

import { h, swatch } from "../../dom.js";
import { rich } from "../poker/cards.js";

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, repeat, isComposing } = event;
  if (ctrlKey || metaKey || altKey || repeat || isComposing || key?.length !== 1) return;
  if (target instanceof Element && target.closest("input, textarea, select, dialog")) return;
  const buttons = document.querySelectorAll("button[aria-keyshortcuts]");
  const pressed = [...buttons].find(
    (button) =>
      button.getAttribute("aria-keyshortcuts") === key.toUpperCase() &&
      button.getClientRects().length > 0 &&
      !button.closest("[inert]"),
  );
  if (!(pressed instanceof HTMLElement)) return;
  event.preventDefault();
  pressed.click();
});

/**
 * @param {Button} choice
 * @param {Actions} actions
 */
export function commandButton({ label, detail, colour, selected, command, shortcut }, actions) {
  return h(
    "button",
    {
      type: "button",
      style: colour && `--colour: ${colour}`,
      "aria-current": selected && "true",
      "aria-keyshortcuts": shortcut.toUpperCase() || null,
      onclick: () => (command.print ? print() : actions.run(command)),
    },
    h("span", { class: "name" }, swatch(colour, "tint"), ...rich(label)),
    detail && h("span", { class: "detail" }, ...rich(detail)),
  );
}
