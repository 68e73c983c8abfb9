// One field: its label, control, help, and what Python said of its text.

import { button, fill, h, setText } from "../dom.js";
import { PRIZES } from "../saved/names.js";
import { say } from "../words.js";
import { makeControl, selectLine } from "./control.js";
import { filePicker, takeDocuments } from "./documents.js";
import { makePad } from "./pad.js";
import { makeReceipt } from "./receipt.js";
import { makeSlider } from "./slider.js";

export class FieldBox {
  text = "";
  #control;
  #slider;
  #pad;
  #actions;
  #error;
  #summary = h("p", { class: "summary", hidden: true });
  #receipt;
  #keeping;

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
    this.#receipt = makeReceipt(actions, () => this.focus());
    this.#keeping = field.private ? privacyNote(field, actions) : null;
    this.#pad = field.pad ? makePad(field, actions) : null;
    this.presets = field.presets.length > 0 && presetMenu(field, actions);
    this.element = h(
      "div",
      { class: isWide ? "field wide" : "field", "data-field": field.name, tabindex: -1 },
      h(
        "div",
        { class: "label" },
        h("label", { for: id }, field.label),
        helpButton(field, help),
        field.name === PRIZES && savedButton(field, actions),
        field.control === "list" && filePicker(field, actions),
        this.#pad?.toggle,
        field.own_ranges && rangesButton(field, () => actions.openRanges(field, this.text)),
      ),
      h("div", { class: "entry" }, this.#control.element, this.#slider?.element),
      this.#control.note,
      help,
      this.#error,
      this.#summary,
      this.#receipt.element,
      this.#keeping,
      this.presets,
      this.#pad?.element,
    );
    if (field.control === "list") takeDocuments(this.element, field, actions);
  }

  /** @param {string} text */
  setText(text) {
    if (this.#keeping) this.#keeping.hidden = !text;
    this.text = text;
    this.#control.setText(text);
    this.#slider?.setText(text);
    this.#pad?.setText(text);
  }

  /** @param {string} [summary] what the text was read as */
  setSummary(summary) {
    setText(this.#summary, summary);
  }

  /** @param {Mark} [mark] */
  setMark(mark) {
    this.#slider?.setMark(mark);
  }

  /**
   * @param {import("./editor.js").Receipt} [receipt]
   * @param {() => void} [undo]
   */
  setReceipt(receipt, undo) {
    this.#receipt.set(receipt, undo);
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
    const repairs = (refusal?.repairs ?? []).map(({ label, fields }) =>
      button(label, () => {
        this.#actions.edit({ kind: "set", fields });
        this.element.focus({ preventScroll: true });
      }),
    );
    const offers = repairs.length > 0 && h("span", { class: "repairs" }, ...repairs);
    const isPrompt = Boolean(refusal?.is_unfinished);
    const message =
      isPrompt && !this.text.trim()
        ? say("Enter this next. {help}", { help: this.field.help })
        : refusal?.message;
    this.element.classList.toggle("asked", isPrompt);
    fill(this.#error, message, pointer ? " " : "", pointer || "", offers);
    this.#error.hidden = !refusal;
    if (refusal) this.#summary.hidden = true;
    control.setAttribute("aria-invalid", String(Boolean(refusal) && !isPrompt));
  }

  openPad() {
    this.#pad?.open();
  }

  focus() {
    const isRefused = !this.#error.hidden;
    // A phone's keyboard would cover the refusal before it was read.
    const isForReading = isRefused && matchMedia("(pointer: coarse)").matches;
    (isForReading ? this.element : this.#control.element).focus({ preventScroll: true });
    (isRefused ? this.#error : this.element).scrollIntoView({ block: "center" });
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

/**
 * @param {Field} field
 * @param {import("./form.js").FormActions} actions
 */
function savedButton(field, actions) {
  const name = say("Presets and saved: {label}", { label: field.label });
  return button(say("Presets"), () => actions.openSaved(), {
    class: "link aside",
    "aria-label": name,
  });
}

/**
 * @param {Field} field
 * @param {() => void} open
 */
function rangesButton(field, open) {
  const name = say("My ranges: {label}", { label: field.label });
  const attributes = { class: "link aside", "aria-label": name, "aria-haspopup": "dialog" };
  return button(say("My ranges"), open, attributes);
}

/**
 * @param {Field} field
 * @param {import("./form.js").FormActions} actions
 */
function privacyNote(field, actions) {
  const clear = () => {
    actions.edit({ kind: "set", fields: { [field.name]: "" } });
    actions.forgetHands();
  };
  return h(
    "p",
    { class: "summary excerpt" },
    h("span", {}, say("Kept on this device only, and never in a link.")),
    button(say("Remove from this device"), clear, { class: "link" }),
  );
}
