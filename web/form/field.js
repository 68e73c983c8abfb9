// One field: its label, control, help, and what Python said of its text.

import { button, fill, h, setText } from "../dom.js";
import { say } from "../words.js";
import { makeControl, selectLine } from "./control.js";
import { filePicker, takeDocuments } from "./documents.js";
import { makePad } from "./pad.js";
import { makeSlider } from "./slider.js";

export class FieldBox {
  text = "";
  #control;
  #slider;
  #pad;
  #actions;
  #error;
  #summary = h("p", { class: "summary", hidden: true });
  #notices = h("div", { hidden: true });

  /**
   * @param {Field} field
   * @param {import("./form.js").FormActions} actions
   */
  constructor(field, actions) {
    const id = `field-${field.name}`;
    /** @param {string} text */
    const type = (text) => actions.type(field.name, text);
    const help = h("p", { id: `${id}-help`, class: "help", hidden: true }, field.help);
    const isWide =
      ["line", "list"].includes(field.control) || field.slider || field.pad || field.presets.length;
    this.field = field;
    this.#actions = actions;
    this.#error = h("p", { id: `${id}-error`, class: "error", hidden: true });
    this.#control = makeControl(field, id, type);
    this.#slider = field.slider && makeSlider(field, field.slider, type);
    this.#pad = field.pad ? makePad(field, actions) : null;
    this.element = h(
      "div",
      { class: isWide ? "field wide" : "field", "data-field": field.name },
      h(
        "div",
        { class: "label" },
        h("label", { for: id }, field.label),
        helpButton(field, help),
        field.control === "list" && filePicker(field, actions),
        this.#pad?.toggle,
      ),
      h("div", { class: "entry" }, this.#control.element, this.#slider?.element),
      this.#control.note,
      help,
      this.#error,
      this.#summary,
      this.#notices,
      field.presets.length > 0 && presetMenu(field, actions),
      this.#pad?.element,
    );
    if (field.control === "list") takeDocuments(this.element, field, actions);
  }

  /** @param {string} text */
  setText(text) {
    if (text !== this.text) this.#notices.hidden = true;
    this.text = text;
    this.#control.setText(text);
    this.#slider?.setText(text);
    this.#pad?.setText(text);
  }

  /**
   * @param {string} [summary]
   * @param {Mark} [mark]
   */
  setReading(summary, mark) {
    setText(this.#summary, summary);
    this.#slider?.setMark(mark);
  }

  /**
   * What a paste or a file turned out to hold. It stays until the text changes again.
   * @param {string[]} notices
   */
  setNotices(notices) {
    const undo = button(say("Undo"), () => {
      this.#actions.undo();
      this.focus();
    });
    fill(this.#notices, h("div", {}, ...notices.map((notice) => h("p", {}, notice))), undo);
    Object.assign(this.#notices, { className: "notice", hidden: false });
  }

  /**
   * Why a file or a stroke changed nothing.
   * @param {string} message
   */
  setWarning(message) {
    fill(this.#notices, h("p", {}, message));
    Object.assign(this.#notices, { className: "notice warning", hidden: false });
  }

  /** @param {Refusal} [refusal] */
  setRefusal(refusal) {
    const [control, line] = [this.#control.element, refusal?.line];
    const pointer =
      line &&
      control instanceof HTMLTextAreaElement &&
      control.value.includes("\n") &&
      button(
        say("Show line {line}", { line }),
        () => {
          this.#control.showAll?.();
          selectLine(control, line);
        },
        { class: "link" },
      );
    fill(this.#error, refusal?.message, pointer ? " " : "", pointer || "");
    this.#error.hidden = !refusal;
    if (refusal) this.#summary.hidden = true;
    control.setAttribute("aria-invalid", String(Boolean(refusal)));
  }

  focus() {
    this.#control.element.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "center" });
  }
}

/**
 * @param {Field} field
 * @param {HTMLElement} help
 */
function helpButton(field, help) {
  const toggle = () => {
    help.hidden = !help.hidden;
    mark.setAttribute("aria-expanded", String(!help.hidden));
  };
  const name = say("Help: {label}", { label: field.label });
  const mark = button("?", toggle, { class: "ask", "aria-label": name, "aria-expanded": "false" });
  return mark;
}

/**
 * @param {Field} field
 * @param {import("./form.js").FormActions} actions
 */
function presetMenu(field, actions) {
  const presets = field.presets.map(([label, text]) =>
    button(label, () => actions.edit({ kind: "set", fields: { [field.name]: text } }), {
      class: "chip",
    }),
  );
  return h(
    "div",
    {
      class: "presets",
      role: "group",
      "aria-label": say("Ready-made: {label}", { label: field.label }),
    },
    ...presets,
  );
}
