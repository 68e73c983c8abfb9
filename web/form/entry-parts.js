// The sections, rows, boxes and keys of a tool's sheet.

import { rich } from "../blocks/poker/cards.js";
import { h, swatch } from "../dom.js";

/**
 * @typedef {object} Host
 * @property {(event: EditEvent, id?: string, isTyping?: boolean) => void} send
 * @property {Map<string, string>} faults
 */

/**
 * @param {SheetSection} section
 * @param {Host} host
 */
export function drawSection({ title, hint, rows }, host) {
  /** @param {SheetPart} part */
  const draw = (part) => {
    if (part.kind === "box") return box(part, host);
    if (part.kind === "key") return key(part, host);
    return h("span", { class: "caption" }, swatch(part.colour), part.label);
  };
  return h(
    "section",
    {},
    h("h2", {}, ...rich(title)),
    h("p", { class: "hint", "aria-live": "polite" }, hint),
    ...rows.map(({ layout, parts }) => h("div", { class: layout }, ...parts.map(draw))),
  );
}

/**
 * @param {SheetKey} part
 * @param {Host} host
 */
function key({ label, event, name, detail, colour, pressed, disabled }, host) {
  return h(
    "button",
    {
      type: "button",
      style: colour && `--colour: ${colour}`,
      "aria-label": name || null,
      "aria-pressed": pressed === null ? null : String(pressed),
      "aria-disabled": disabled && "true",
      onclick: () => disabled || host.send(event),
    },
    label,
    detail && h("span", { class: "detail" }, ` ${detail}`),
  );
}

/**
 * @param {SheetBox} part
 * @param {Host} host
 */
function box({ label, text, event, placeholder, keypad, submit, has_lines }, host) {
  const id = JSON.stringify(event);
  const fault = host.faults.get(id);
  /** @param {Event} happening */
  const controlOf = ({ currentTarget }) =>
    /** @type {HTMLInputElement} */ (
      /** @type {Element} */ (currentTarget).querySelector("[data-id]")
    );
  const control = h(has_lines ? "textarea" : "input", {
    placeholder,
    inputmode: keypad,
    enterkeyhint: has_lines ? "enter" : submit ? "done" : "next",
    autocomplete: "off",
    spellcheck: "false",
    "aria-invalid": String(Boolean(fault)),
    "data-id": id,
    "data-text": text,
    // A stack is mostly replaced whole.
    onfocus: (/** @type {Event} */ { target }) =>
      keypad === "decimal" && /** @type {HTMLInputElement} */ (target).select(),
  });
  return h(
    "form",
    {
      class: submit ? "box submits" : "box",
      oninput: (/** @type {Event} */ typing) => {
        const typedIn = controlOf(typing);
        if (submit) typedIn.dataset.isUnsent = "1";
        else host.send({ ...event, text: typedIn.value }, id, true);
      },
      onsubmit: (/** @type {Event} */ sending) => {
        sending.preventDefault();
        if (submit) host.send({ ...event, text: controlOf(sending).value }, id);
        else focusAfter(controlOf(sending));
      },
    },
    h("label", { "data-about": placeholder }, h("span", {}, label), control),
    submit && h("button", {}, submit),
    h("p", { class: "error", role: "alert" }, fault),
  );
}

/** @param {HTMLInputElement} control */
function focusAfter(control) {
  const controls = [...(control.closest("dialog")?.querySelectorAll("input") ?? [])];
  const next = controls[controls.indexOf(control) + 1];
  if (next) next.focus();
  else control.blur();
}
