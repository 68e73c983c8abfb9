// Sends edits to Python one at a time, so that each builds on the last, and applies the changes.

import { toBase64 } from "../bytes.js";
import { addToLibrary, isForLibrary } from "../library/actions.js";
import { announce } from "../shell/status.js";
import { toast } from "../shell/toast.js";
import { isExport } from "../state/collections.js";
import { isBorrowed } from "../state/origins.js";
import { isSameTexts } from "../state/scenario.js";
import { say, worded } from "../words.js";
import { keepWaiting, recallWaiting } from "./waiting-files.js";

/** @typedef {{ event: EditEvent, tool: string, gesture?: string, isKept?: boolean }} Job */
/**
 * What became of a paste, a file or a stroke. It is shown under its field until the text changes.
 * @typedef {object} Receipt
 * @property {Phrase[]} notices
 * @property {boolean} isRefusal
 * @property {string} text the field's, afterwards
 * @property {EditEvent} event
 * @property {import("../state/undo.js").Step} [step] the one that it made
 */

/** A file that starts with a megabyte of these needs no choice of encoding. */
const ASCII = /^[\t-~]*$/;
const SAMPLE = 1 << 20;

export class Editor {
  /** Resolves once every edit so far has been applied. */
  finished = Promise.resolve();
  /** @type {Job[]} */
  #queue = [];
  /** @type {Map<string, string>} the part of each field that was last pasted */
  #pasted = new Map();
  /** @type {Map<string, Receipt>} by tool and field */
  #receipts = new Map();
  #app;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * @param {EditEvent} event
   * @param {string} [gesture] of a drag's edits, only the latest waits
   */
  edit(event, gesture) {
    const { store } = this.#app;
    // These need no Python, so they work while it loads.
    if (event.kind === "set") store.change(/** @type {Edit} */ (event), gesture);
    else {
      this.#queue = this.#queue.filter((waiting) => !gesture || waiting.gesture !== gesture);
      this.#queue.push({ event, gesture, tool: store.scenario.tool });
      this.resume();
    }
    return this.finished;
  }

  /**
   * A list pasted into an example's replaces it, unless it was pasted over a part of it.
   * @param {string} name
   * @param {string} text the field's whole text
   * @param {string} pasted the part that is new
   */
  paste(name, text, pasted) {
    const { store } = this.#app;
    const joins = text.length === (store.draft.fields[name]?.length ?? 0) + pasted.length;
    // Two numbers, where the comma in 12,500 does not part them.
    const isList = /\d\D*(\s|[;/、]|,(?!\d{3}\b))\D*\d/.test(
      pasted.slice(0, 500).normalize("NFKC"),
    );
    const replaces = joins && isList && isBorrowed(store.draft, name);
    this.#pasted.set(name, pasted);
    store.paste(name, replaces ? pasted : text);
  }

  /**
   * @param {string} name
   * @param {File[]} files
   */
  async open(name, files) {
    const { tool } = this.#app.store;
    const field = tool?.fields.find((each) => each.name === name);
    if (!tool || !field || !files.length) return;
    if (await isExport(files[0])) return this.#app.openSaved(files[0]);
    if (field.read_files && (await isForLibrary(this.#app, files)))
      return addToLibrary(this.#app, files);
    const event = { kind: "file", field: name };
    // UTF-16 takes two bytes for each one of plain text.
    if (files.reduce((sum, file) => sum + file.size, 0) > 2 * field.limit + 3) {
      const size = field.limit >> 20;
      return this.#refuse(event, () =>
        say("This file is larger than the limit of {size} MB. Use a part of it.", { size }),
      );
    }
    const sent = [];
    for (const file of files) {
      try {
        sent.push([file.name, await toBase64(file)]);
      } catch {
        return this.#refuse(event, () =>
          say("The file {name} cannot be read.", { name: file.name }),
        );
      }
    }
    const isPlain = sent.every(([, bytes]) => ASCII.test(atob(bytes.slice(0, SAMPLE))));
    /** @type {Job} */
    const job = { event: { ...event, files: sent, isPlain }, tool: tool.name };
    this.#queue.push(job);
    this.resume();
    if (this.#app.engine.isReady) return;
    if (tool === this.#app.store.tool) this.#app.store.awaitFile(name);
    job.isKept = true;
    this.#tellWaiting(job, await keepWaiting(this.#queue));
  }

  /** Takes up the files that were waiting before a reload. A new visit drops them. */
  async restore() {
    const jobs = await recallWaiting();
    if (!jobs.length) return;
    if (!this.#app.store.isResumed) return void keepWaiting(this.#queue);
    this.#queue.unshift(...jobs);
    for (const job of jobs) this.#tellWaiting(job, true);
    this.resume();
  }

  /**
   * @param {Job} job
   * @param {boolean} isKept
   */
  #tellWaiting(job, isKept) {
    if (!this.#queue.includes(job) || job.tool !== this.#app.store.scenario.tool) return;
    const notice = () =>
      isKept
        ? say("The file opens as soon as Python is ready.")
        : say("The file opens as soon as Python is ready. Do not reload: it was not saved.");
    this.#report({ kind: "file", field: job.event.field }, [notice], false);
  }

  /** Applies the open tool's edits. Those of a tool that was left wait for its return. */
  resume() {
    const { store } = this.#app;
    if (store.work.isEditing || !this.#next()) return;
    store.report({ isEditing: true });
    this.finished = this.#drain();
  }

  drawReceipts() {
    const { store, form } = this.#app;
    for (const [name, box] of form?.boxes ?? []) {
      const key = `${store.scenario.tool} ${name}`;
      if (this.#receipts.get(key)?.text !== box.text) this.#receipts.delete(key);
      const receipt = this.#receipts.get(key);
      // Undo takes back the last step, so it is offered only while that is this one.
      const isLast = Boolean(receipt?.step) && receipt?.step === store.steps.last;
      box.setReceipt(receipt, isLast ? () => store.retrace("undo") : undefined);
    }
    this.#app.panel.drawUndo();
  }

  /** @returns {Job | undefined} */
  #next() {
    const { draft, scenario } = this.#app.store;
    const field = draft.unread?.[0];
    if (!field) return this.#queue.find(({ tool }) => tool === scenario.tool);
    return { event: { kind: "paste", field, text: this.#pasted.get(field) }, tool: scenario.tool };
  }

  async #drain() {
    const { store } = this.#app;
    // The change that began this is still being drawn.
    await null;
    for (let job = this.#next(); job; job = this.#next()) await this.#work(job);
    store.report({ isEditing: false });
  }

  /** @param {Job} job */
  async #work(job) {
    const { store, engine } = this.#app;
    const { event, gesture, tool } = job;
    const before = store.draft;
    const texts = store.drafts.long.split(store.scenario.fields);
    const { change, error, early, missing } = await engine.ask("edit", { tool, event, ...texts });
    // The user typed meanwhile, and the change could overwrite that: it is worked out afresh.
    if (tool !== store.scenario.tool || !isSameTexts(before.fields, store.draft.fields)) return;
    if (missing) return this.#app.answer.sendLongTexts(missing);
    if (early && (await store.result())) return;
    this.#queue = this.#queue.filter((waiting) => waiting !== job);
    if (job.isKept) {
      this.#receipts.delete(`${tool} ${event.field}`);
      keepWaiting(this.#queue);
    }
    const last = store.steps.last;
    if (event.kind === "paste") store.finishPaste(String(event.field), change ?? {});
    else if (change && event.files)
      store.change({ ...change, pasted: event.field, origin: "paste" });
    else if (change) store.change(change, gesture);
    if (change?.subject) this.#offerBack(before);
    if (early) toast(() => say("That needs a result for the present input first."));
    else if (error) this.#refuse(event, error.wording ?? error.message);
    else if (change) {
      const isStep = event.kind === "paste" || last !== store.steps.last;
      this.#report(event, change.notices, false, isStep ? store.steps.last : undefined);
    }
  }

  /**
   * Says which of the user's texts went with the subject that they belonged to. A regular's next
   * tournament may well pay the same.
   * @param {Draft} before
   */
  #offerBack(before) {
    const { store, form } = this.#app;
    const tool = store.tool;
    const gone = (form?.tool.fields ?? []).filter(
      ({ name, belongs_to }) =>
        belongs_to && before.fields[name] && !store.draft.fields[name] && !isBorrowed(before, name),
    );
    if (!gone.length) return;
    const fields = Object.fromEntries(gone.map(({ name }) => [name, before.fields[name]]));
    const parts = gone.map(({ label }) => label).join(", ");
    toast(() => say("Emptied, as they belonged to other hands: {parts}.", { parts }), {
      label: () => say("Put back"),
      act: () => store.tool === tool && store.change({ fields }),
      isPassing: true,
    });
  }

  /**
   * The scenario has not changed, so its result stands.
   * @param {EditEvent} event
   * @param {Phrase} reason
   */
  #refuse(event, reason) {
    this.#report(event, [reason], true);
    announce(worded(reason));
  }

  /**
   * @param {EditEvent} event
   * @param {Phrase[]} notices
   * @param {boolean} isRefusal
   * @param {Receipt["step"]} [step]
   */
  #report(event, notices, isRefusal, step) {
    const { store, form } = this.#app;
    const box = form?.boxes.get(event.field ?? "");
    if (box && (notices.length || (event.files && !event.isPlain))) {
      const receipt = { notices, isRefusal, text: box.text, event, step };
      this.#receipts.set(`${store.scenario.tool} ${event.field}`, receipt);
      this.drawReceipts();
    }
    if (notices.length && !box?.element.offsetParent) toast(() => notices.map(worded).join(" "));
  }
}
