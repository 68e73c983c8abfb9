// A tool's sheet of boxes and keys (pyapp/view/entry.py), in a dialog. Python draws it from the texts.

import { button, byId, h, patch } from "../dom.js";
import { isSameTexts } from "../state/scenario.js";
import { say } from "../words.js";
import { drawSection } from "./entry-parts.js";

export class EntryDialog {
  #dialog = h("dialog", { class: "entry-sheet" });
  /** @type {Sheet | undefined} */
  #sheet;
  #page = 0;
  /** @type {Map<string, string>} why a box's text was not taken, by its id */
  #faults = new Map();
  /** Requests go one at a time, so that each tap builds on the last. */
  #queue = Promise.resolve();
  #waiting = 0;
  #tool = "";
  #app;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#dialog.addEventListener("focusout", () => setTimeout(() => this.#showTexts()));
    document.body.prepend(this.#dialog);
  }

  /** @param {Tool} tool */
  open(tool) {
    [this.#tool, this.#sheet] = [tool.name, undefined];
    this.#faults.clear();
    this.#dialog.setAttribute("aria-label", String(tool.entry));
    this.#draw();
    this.#dialog.showModal();
    this.follow();
  }

  /** The texts have changed, by a tap here or by Undo, Back or another tab. */
  follow() {
    if (this.#app.store.tool?.name !== this.#tool) this.#dialog.close();
    if (this.#dialog.open) this.#enqueue(() => this.#fetch());
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    this.#waiting++;
    this.#dialog.setAttribute("aria-busy", "true");
    this.#queue = this.#queue.then(job).finally(() => {
      if (--this.#waiting) return;
      this.#draw();
      this.#dialog.removeAttribute("aria-busy");
    });
  }

  /** @param {EditEvent} [event] */
  #ask(event) {
    const { fields, focus } = this.#app.store.draft;
    return this.#app.engine.ask("entry", { tool: this.#tool, fields, focus, event });
  }

  async #fetch() {
    // A later request will draw it anyway.
    if (this.#waiting === 1) this.#sheet = (await this.#ask()).sheet ?? this.#sheet;
  }

  /**
   * @param {EditEvent} event
   * @param {string} [id] of the box that it came from
   * @param {boolean} [isTyping]
   */
  #send(event, id, isTyping) {
    const { store } = this.#app;
    if (!isTyping) this.#leaveBox();
    this.#enqueue(async () => {
      if (store.tool?.name !== this.#tool) return;
      const before = store.draft.fields;
      const { change, error } = await this.#ask(event);
      if (store.tool?.name !== this.#tool || !isSameTexts(before, store.draft.fields)) return;
      if (id) this.#faults.delete(id);
      else this.#faults.clear();
      if (id && error) this.#faults.set(id, error.message);
      if (change) store.change(change, isTyping ? `type ${id}` : "");
    });
    this.follow();
  }

  /** On a phone, a tap on a button leaves the keyboard in its box. */
  #leaveBox() {
    const box = this.#dialog.querySelector("input:focus, textarea:focus");
    if (box instanceof HTMLElement) box.blur();
  }

  /** @param {number} page past the last is the answer */
  async #turnTo(page) {
    this.#leaveBox();
    if (this.#sheet) await this.#queue;
    const fault = this.#dialog.querySelector(".box:not(.submits) [aria-invalid=true]");
    if (fault) return fault.scrollIntoView({ block: "center" });
    if (page >= (this.#sheet?.pages.length ?? 0)) {
      this.#dialog.close();
      return byId("to-answer").click();
    }
    this.#page = page;
    this.#draw();
    this.#dialog.querySelector(".sections")?.scrollTo(0, 0);
  }

  #draw() {
    const { store } = this.#app;
    const { pages = [], keys = [] } = this.#sheet ?? {};
    const at = Math.min(this.#page, pages.length - 1);
    const tabs = pages.map(({ title }, page) =>
      button(title, () => this.#turnTo(page), { "aria-current": page === at && "step" }),
    );
    const undo = () => {
      this.#leaveBox();
      this.#faults.clear();
      this.#enqueue(async () => store.retrace("undo"));
    };
    const host = { send: this.#send.bind(this), faults: this.#faults };
    const sections = pages[at]?.sections.map((section) => drawSection(section, host));
    patch(
      this.#dialog,
      h(
        "div",
        { class: "top" },
        h("div", { class: "switch", hidden: !pages.length }, ...tabs),
        button(say("Undo"), undo, { class: "quiet", "aria-disabled": !store.steps.last && "true" }),
        button("×", () => this.#dialog.close(), { class: "quiet", "aria-label": say("Close") }),
      ),
      h("div", { class: "sections" }, ...(sections ?? [h("p", {}, say("Starting Python…"))])),
      h(
        "div",
        { class: "bottom" },
        ...keys.map(({ label, event }) => button(label, () => this.#send(event))),
        button(
          pages[at + 1] ? `${pages[at + 1].title} ›` : say("Show the answer"),
          () => this.#turnTo(at + 1),
          { class: "primary" },
        ),
      ),
    );
    this.#showTexts();
  }

  /** A box that is being typed in, or whose text was not taken, keeps what was typed. */
  #showTexts() {
    if (this.#waiting) return;
    for (const box of this.#dialog.querySelectorAll("input, textarea")) {
      const { id, text = "", isUnsent } = /** @type {HTMLElement} */ (box).dataset;
      if (box === document.activeElement || this.#faults.has(String(id)) || isUnsent) continue;
      /** @type {HTMLInputElement} */ (box).value = text;
    }
  }
}
