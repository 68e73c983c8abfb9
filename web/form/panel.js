// What surrounds the form: its one line on a phone, the way back to one's own input, Undo and Saved.

import { button, byId, h, setText } from "../dom.js";
import { lineOf } from "../state/scenario.js";
import { say } from "../words.js";

const RECEIPTS_UNDO = ".field > .notice:not([hidden]) > button:not([hidden])";

export class Panel {
  #element = /** @type {HTMLElement} */ (byId("form").parentElement);
  #line = h("span", { class: "line" });
  #hint = h("span", { class: "hint" });
  #toggle = button(null, () => this.setOpen(!this.#isOpen), { id: "scenario" });
  #enter = button(null, () => this.#openEntry(), { id: "enter", "aria-haspopup": "dialog" });
  /** @type {import("./entry.js").EntryDialog | undefined} */
  #entry;
  #origin = h("span");
  #return = button(null, () => this.#returnToOwn(), { class: "link" });
  #away = h("p", { id: "away", hidden: true }, this.#origin, this.#return);
  /** Within reach of the results, where the form's own button is off the screen. */
  #nearUndo = button(null, () => this.#app.store.retrace("undo"), {
    id: "near-undo",
    hidden: true,
  });
  #isUndoInView = true;
  #app;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#toggle.append(this.#line, this.#hint);
    this.#toggle.setAttribute("aria-controls", "form");
    this.#element.prepend(h("div", { class: "panel-top" }, this.#toggle, this.#enter), this.#away);
    byId("peek").after(this.#nearUndo);
    byId("undo").onclick = () => app.store.retrace("undo");
    byId("redo").onclick = () => app.store.retrace("redo");
    byId("share").onclick = () => app.share();
    byId("saved").onclick = () => app.openSaved();
    byId("to-answer").onclick = () => {
      this.setOpen(false);
      this.#toggle.focus({ preventScroll: true });
      scrollTo(0, 0);
    };
    new IntersectionObserver((entries) => {
      this.#isUndoInView = entries[entries.length - 1].isIntersecting;
      this.drawUndo();
    }).observe(byId("undo"));
    addEventListener("keydown", (event) => this.#onKey(event));
    // The browser's own undo, from a menu or a shake, would change whichever box it last saw.
    byId("form").addEventListener("beforeinput", (event) => {
      if (!event.inputType.startsWith("history")) return;
      event.preventDefault();
      app.store.retrace(event.inputType === "historyUndo" ? "undo" : "redo");
    });
  }

  get #isOpen() {
    return this.#element.classList.contains("open");
  }

  /** @param {boolean} isOpen it matters only on a narrow screen */
  setOpen(isOpen) {
    this.#element.classList.toggle("open", isOpen);
    this.#toggle.setAttribute("aria-expanded", String(isOpen));
    this.#hint.textContent = isOpen ? say("Close") : say("Edit");
    this.drawUndo();
  }

  /** @param {Tool | null} tool */
  draw(tool) {
    const { store } = this.#app;
    this.drawUndo();
    this.#entry?.follow();
    if (!tool) return;
    setText(this.#enter, tool.entry);
    this.setOpen(this.#isOpen);
    const line = lineOf(tool, store.draft.fields) || say("Nothing entered yet");
    // A change of focus keeps the tool's own line.
    if (line !== this.#line.dataset.fields) this.#line.textContent = line;
    this.#line.dataset.fields = line;
    this.#away.hidden = !store.isAwayFromOwn;
    this.#origin.textContent = {
      own: say("An earlier input."),
      example: say("An example."),
      link: say("From a link."),
      carried: say("From another tool."),
      saved: say("A saved scenario."),
    }[store.draft.source];
    this.#return.textContent = say("Return to my last input");
  }

  /** @param {string} summary the tool's own line, if it has one */
  summarise(summary) {
    if (summary) this.#line.textContent = summary;
  }

  async #openEntry() {
    const { EntryDialog } = await import("./entry.js");
    this.#entry ??= new EntryDialog(this.#app);
    if (this.#app.form?.tool.entry) this.#entry.open(this.#app.form.tool);
  }

  #returnToOwn() {
    this.#app.store.show(null);
    byId("question").focus({ preventScroll: true });
  }

  drawUndo() {
    const { tool, steps } = this.#app.store;
    byId("undo").setAttribute("aria-disabled", String(!steps.last));
    if (!steps.undone.length && document.activeElement === byId("redo")) byId("undo").focus();
    byId("redo").hidden = !steps.undone.length;
    const isInReach =
      this.#isUndoInView || (this.#isOpen && this.#element.querySelector(RECEIPTS_UNDO));
    const isNeeded = tool && steps.last?.isEdit && !isInReach;
    setText(this.#nearUndo, isNeeded && !steps.last.gesture.startsWith("type ") ? say("Undo") : "");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = event.key?.toLowerCase();
    const isShortcut = event.ctrlKey ? key === "z" || key === "y" : event.metaKey && key === "z";
    const box = document.activeElement;
    const hasOwnUndo = box?.matches("input:not([type=range]), textarea") && !box.closest("#form");
    if (!isShortcut || event.altKey || hasOwnUndo || box?.closest("dialog")) return;
    event.preventDefault();
    this.#app.store.retrace(key === "y" || event.shiftKey ? "redo" : "undo");
  }
}
