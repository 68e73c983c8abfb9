// The box or menu that holds a field's text.

import { h } from "../dom.js";
import { fold } from "../state/scenario.js";
import { makeExcerpt } from "./excerpt.js";

const TALLEST_BOX = 250;

/** @typedef {{ element: HTMLElement, setText(text: string): void, note?: HTMLElement, showAll?(): void }} Control */

/**
 * @param {Field} field
 * @param {string} id
 * @param {(text: string) => void} type
 * @returns {Control}
 */
export function makeControl(field, id, type) {
  const attributes = { id, name: field.name, "aria-describedby": `${id}-error ${id}-help` };
  return field.control === "choice" ? menu(field, attributes, type) : box(field, attributes, type);
}

/**
 * @param {Field} field
 * @param {Texts} attributes
 * @param {(text: string) => void} type
 */
function menu(field, attributes, type) {
  const options = field.choices.map(([value, label]) => h("option", { value }, label));
  const element = h("select", { ...attributes, onchange: () => type(element.value) }, ...options);
  // A link may hold a text that is none of the choices, and the refusal should be able to show it.
  const stranger = h("option");
  /** @param {string} text */
  const setText = (text) => {
    const key = fold(text) || field.default;
    if (field.choices.some(([value]) => value === key)) stranger.remove();
    else element.append(Object.assign(stranger, { value: key, text }));
    element.value = key;
  };
  return { element, setText };
}

/**
 * @param {Field} field
 * @param {Texts} attributes
 * @param {(text: string) => void} type
 */
function box(field, attributes, type) {
  const isList = field.control === "list";
  const keypads = /** @type {Texts} */ ({ number: "decimal", count: "numeric" });
  const element = h(isList || field.control === "line" ? "textarea" : "input", {
    ...attributes,
    placeholder: field.placeholder || field.default,
    inputmode: keypads[field.control] ?? "text",
    enterkeyhint: isList ? "enter" : "done",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    // A list takes dropped text as a paste.
    oninput: (/** @type {InputEvent} */ { inputType }) =>
      (isList && inputType === "insertFromDrop") || type(element.value),
  });
  element.onkeydown = (event) => {
    if (isList || event.isComposing || event.key !== "Enter") return;
    event.preventDefault();
    // A phone's Done key puts its keyboard away.
    if (matchMedia("(pointer: coarse)").matches) element.blur();
  };
  const { show, note, showAll } = makeExcerpt(element, type);
  let shown = "";
  /** @param {string} text */
  const setText = (text) => {
    if (text === shown) return;
    shown = text;
    show(text);
    if (element instanceof HTMLTextAreaElement) fit(element);
  };
  if (element instanceof HTMLTextAreaElement) {
    element.rows = isList ? 2 : 1;
    // A box has no height to measure until it is shown.
    new IntersectionObserver(() => fit(element)).observe(element);
  }
  return { element, setText, note, showAll };
}

/** @param {HTMLTextAreaElement} box */
function fit(box) {
  const isLong = box.textLength > 2000;
  box.style.height = isLong ? `${TALLEST_BOX}px` : "";
  if (!isLong && box.scrollHeight > box.clientHeight) {
    box.style.height = `${Math.min(box.scrollHeight + 2, TALLEST_BOX)}px`;
  }
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {number} line counting from 1
 */
export function selectLine(box, line) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = (box.scrollHeight * (line - 0.5)) / lines.length - box.clientHeight / 2;
}
