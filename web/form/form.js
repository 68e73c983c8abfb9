// A tool's form, made from its declarations.

import { byId, fill, h } from "../dom.js";
import { applies } from "../state/scenario.js";
import { say } from "../words.js";
import { FieldBox } from "./field.js";

/**
 * What the form may ask of the page.
 * @typedef {object} FormActions
 * @property {(name: string, text: string) => void} type
 * @property {(name: string, text: string, pasted: string) => void} paste the whole text, and the new part
 * @property {(event: EditEvent) => Promise<void>} edit
 * @property {(name: string, files: File[]) => void} open
 * @property {(name: string, text: string) => Promise<Grid | undefined>} padOf
 * @property {() => void} openSaved
 * @property {(field: Field, text: string) => void} openRanges
 * @property {() => void} forgetHands
 * @property {Site["encodings"]} encodings
 */

export class Form {
  /** @type {Map<string, FieldBox>} */
  boxes;
  #more = h("details", { class: "more" });

  /**
   * @param {Tool} tool
   * @param {FormActions} actions
   */
  constructor(tool, actions) {
    this.tool = tool;
    this.boxes = new Map(tool.fields.map((field) => [field.name, new FieldBox(field, actions)]));
    /** @param {boolean} more */
    const group = (more) => {
      const members = [...this.boxes.values()].filter(({ field }) => field.more === more);
      return h("div", { class: "fields" }, ...members.map(({ element }) => element));
    };
    fill(this.#more, h("summary", {}, say("More")), group(true));
    fill(byId("form"), group(false), this.#more);
    byId("page").removeAttribute("data-refused");
    byId("form").setAttribute("aria-label", tool.title);
    byId("form").onsubmit = (event) => event.preventDefault();
  }

  /** @param {Texts} texts */
  setTexts(texts) {
    for (const [name, box] of this.boxes) {
      const [text, wasHidden] = [texts[name] ?? "", box.element.hidden];
      box.element.hidden = !applies(this.tool, box.field, texts);
      // A text that counts must not be out of sight.
      const isNews = (text !== box.text || wasHidden) && text && text !== box.field.default;
      if (box.field.more && isNews && !box.element.hidden) this.#more.open = true;
      box.setText(text);
    }
    this.#more.hidden = !this.#more.querySelector(".field:not([hidden])");
  }

  /** @param {View} view */
  setReadings({ summaries, marks }) {
    this.setSummaries(summaries);
    for (const [name, box] of this.boxes) box.setMark(marks[name]);
  }

  /** @param {Texts} summaries */
  setSummaries(summaries) {
    for (const [name, box] of this.boxes) box.setSummary(summaries[name]);
  }

  /** @param {string[]} names of fields; the others show theirs */
  hidePresets(names) {
    for (const [name, { presets }] of this.boxes)
      if (presets) presets.hidden = names.includes(name);
  }

  /** @param {Refusal} [refusal] */
  setRefusal(refusal) {
    for (const [name, box] of this.boxes)
      box.setRefusal(name === refusal?.field ? refusal : undefined);
    const blamed = this.boxes.get(refusal?.field ?? "");
    byId("page").toggleAttribute("data-refused", Boolean(blamed));
    if (blamed?.field.more) this.#more.open = true;
  }

  /** @param {string} name */
  goTo(name) {
    const box = this.boxes.get(name);
    if (box?.field.more) this.#more.open = true;
    box?.focus();
  }
}
