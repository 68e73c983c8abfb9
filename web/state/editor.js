// Sends edits to Python one at a time, so that each builds on the last, and applies the changes.

import { toBase64 } from "../bytes.js";
import { announce } from "../shell/status.js";
import { toast } from "../shell/toast.js";
import { say } from "../words.js";

/** @typedef {import("../app.js").App} App */

export class Editor {
  /** @type {{ event: EditEvent, gesture?: string, tool: string }[]} */
  #queue = [];
  isBusy = false;
  /** Resolves once every edit so far has been applied. */
  finished = Promise.resolve();
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * @param {EditEvent} event
   * @param {string} [gesture] of a drag's edits, only the latest waits
   */
  edit(event, gesture) {
    const { workspace } = this.#app;
    // These need no Python, so they work while it loads.
    if (event.kind === "set")
      return workspace.change(/** @type {Partial<Change>} */ (event), gesture);
    // The pasted text's arrival and its cleaning make one step.
    if (event.kind === "paste") workspace.endGesture();
    this.#queue = this.#queue.filter((waiting) => !gesture || waiting.gesture !== gesture);
    this.#queue.push({ event, gesture, tool: workspace.state.tool });
    this.resume();
  }

  /** Applies the open tool's edits. Those of a tool that was left wait for its return. */
  resume() {
    const isDue = this.#queue.some(({ tool }) => tool === this.#app.workspace.state.tool);
    if (isDue && !this.isBusy) this.finished = this.#drain();
  }

  #takeNext() {
    const index = this.#queue.findIndex(({ tool }) => tool === this.#app.workspace.state.tool);
    return index < 0 ? undefined : this.#queue.splice(index, 1)[0];
  }

  /**
   * @param {string} field
   * @param {File} file
   */
  async open(field, file) {
    if (file.size > this.#app.site.fileLimit) {
      return this.#refuse({
        field,
        message: say("This file is larger than the limit of 8 MB. Use a part of it."),
      });
    }
    try {
      this.edit({ kind: "file", field, bytes: await toBase64(file) });
    } catch {
      this.#refuse({ field, message: say("The file {name} cannot be read.", { name: file.name }) });
    }
  }

  async #drain() {
    const { workspace, engine } = this.#app;
    this.isBusy = true;
    workspace.address.hold(true);
    this.#app.showWorking();
    // A paste is announced before its text reaches the box.
    await new Promise((resolve) => setTimeout(resolve));
    for (let next = this.#takeNext(); next; next = this.#takeNext()) {
      const { event, gesture, tool } = next;
      const before = workspace.state.fields;
      const { change, error } = await engine.ask("edit", {
        tool,
        fields: workspace.scenario.fields,
        event,
      });
      // The user typed meanwhile, and the change could overwrite that: work it out afresh.
      if (before !== workspace.state.fields) this.#queue.unshift(next);
      else if (error) this.#refuse(error);
      else if (change)
        this.#apply(change, event.field, event.kind === "paste" ? `type ${event.field}` : gesture);
      if (event.kind === "paste") workspace.endGesture();
    }
    this.isBusy = false;
    workspace.address.hold(false);
    this.#app.settle();
  }

  /**
   * @param {Change} change
   * @param {string} [field]
   * @param {string} [gesture]
   */
  #apply(change, field, gesture) {
    this.#app.workspace.change(change, gesture);
    if (!change.notices.length) return;
    const box = this.#app.form?.boxes.get(field ?? "");
    if (box) box.setNotices(change.notices);
    else toast(change.notices.join(" "));
  }

  /**
   * The scenario has not changed, so its result stands.
   * @param {Refusal} refusal
   */
  #refuse(refusal) {
    const box = this.#app.form?.boxes.get(refusal.field);
    if (!box || box.element.hidden) return toast(refusal.message);
    box.setWarning(refusal.message);
    announce(refusal.message);
  }
}
