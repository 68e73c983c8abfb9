// Joins the parts: input goes to Python, and what comes back goes to the form, results and status.

import { copy, download } from "./blocks/export.js";
import { loadPlotly } from "./blocks/plotter.js";
import { steadily } from "./blocks/steady.js";
import { fromBase64 } from "./bytes.js";
import { byId } from "./dom.js";
import { Form } from "./form/form.js";
import { Engine } from "./runtime/engine.js";
import { prepareOffline } from "./runtime/offline.js";
import { describeForPrint, drawFrame, markExample, showLinkProblems } from "./shell/frame.js";
import { Results } from "./shell/results.js";
import { announce, describeFailure, setStatus } from "./shell/status.js";
import { toast } from "./shell/toast.js";
import { LONGEST_LINK } from "./state/address.js";
import { Editor } from "./state/editor.js";
import { writeLink } from "./state/link.js";
import { Workspace } from "./state/workspace.js";
import { say } from "./words.js";

export class App {
  /** @type {Form | null} */
  form = null;
  /** @type {Update | null} the latest word on the current scenario */
  #update = null;
  #isCharting = false;

  /** @param {Site} site */
  constructor(site) {
    this.site = site;
    this.engine = new Engine((message, isLatest) => this.#hear(message, isLatest));
    this.workspace = new Workspace(site, () => this.refresh());
    this.editor = new Editor(this);
    this.results = new Results({
      run: ({ focus, edit }, gesture) =>
        edit ? this.editor.edit(edit, gesture) : this.workspace.look(focus ?? {}),
      exportTable: (id, format) => this.#export(id, format),
      goToField: (name) => this.form?.goTo(name),
    });
    this.#showLoading(0);
  }

  /** Brings the page up to date with the input and the language. */
  refresh() {
    const { tool, state, scenario, canUndo } = this.workspace;
    const form = this.form?.tool === tool ? this.form : this.#open(tool);
    steadily(() => {
      form.setTexts(state.fields);
      markExample(tool, state.fields);
      showLinkProblems([]);
    });
    describeForPrint(tool, scenario.fields);
    byId("undo").setAttribute("aria-disabled", String(!canUndo));
    this.#update = null;
    this.engine.show(scenario);
    this.editor.resume();
    this.showWorking();
  }

  async share() {
    const link = this.editor.finished.then(() => writeLink(this.workspace.scenario));
    await copy(
      link.then((hash) => new URL(hash, location.href).href),
      say("Link copied."),
    );
    if ((await link).length > LONGEST_LINK)
      toast(say("This link is too long for most browsers. Share a CSV file instead."));
  }

  /** @param {Update["progress"]} [progress] */
  showWorking(progress) {
    if (!this.engine.isReady) return;
    setStatus("working", {
      message: progress?.label ?? say("Working…"),
      fraction: progress?.fraction ?? Number.NaN,
      offer: { label: say("Stop"), act: () => this.engine.tell("stop") },
    });
  }

  /** Shows how the work ended, once the link in the address bar is ready to be shared too. */
  async settle() {
    const update = this.#update;
    if (!update || update.state === "working" || this.editor.isBusy) return;
    await this.workspace.address.flushed();
    if (update !== this.#update || this.editor.isBusy) return;
    if (update.error) return this.#showRefusal(update.error);
    announce(this.results.sentence);
    if (update.state === "done") return setStatus("done");
    const offer = { label: say("Continue"), act: () => this.engine.tell("resume") };
    setStatus("done", { message: say("Stopped before the end."), offer });
  }

  /** @param {Tool} tool */
  #open(tool) {
    const { workspace, editor, engine } = this;
    if (this.form?.tool.name === tool.name) this.results.renewOnNextDraw();
    else this.results.clear();
    if (this.form && this.form.tool.name !== tool.name) scrollTo(0, 0);
    if (this.form && document.activeElement === document.body)
      byId("question").focus({ preventScroll: true });
    drawFrame(workspace.tools, tool, (example) => workspace.choose(example));
    this.form = new Form(tool, {
      type: (name, text) => workspace.change({ fields: { [name]: text } }, `type ${name}`),
      edit: (event) => editor.edit(event),
      open: (name, file) => editor.open(name, file),
      padOf: async (field, text) =>
        (await engine.ask("pad", { tool: tool.name, field, text })).grid,
      undo: () => workspace.undo(),
    });
    return this.form;
  }

  /**
   * @param {Exclude<FromWorker, Reply>} message
   * @param {boolean} isLatest
   */
  #hear(message, isLatest) {
    if (message.type === "update") this.#take(message, isLatest);
    else if (message.type === "loading") this.#showLoading(message.fraction);
    else if (message.type === "failed") this.#showFailure(message);
  }

  /**
   * @param {Update} update
   * @param {boolean} isLatest an older view is still drawn, or a dragged slider would show nothing
   */
  #take(update, isLatest) {
    const { view, state, fields, progress } = update;
    if (view?.tool === this.workspace.state.tool) {
      steadily(() => {
        this.results.draw(view, state === "working");
        this.form?.setReadings(view);
      });
    }
    if (view) this.#loadCharts();
    if (!isLatest) return;
    if (fields && Object.keys(fields).length) return this.workspace.change({ fields });
    this.#update = update;
    if (view || state !== "working")
      steadily(() => this.form?.setRefusal(this.editor.isBusy ? undefined : update.error));
    if (state === "stopped" && !view) this.results.setStale(true);
    if (state === "working") return this.showWorking(progress);
    this.settle();
    prepareOffline();
  }

  /** @param {number} fraction */
  #showLoading(fraction) {
    if (fraction < 1)
      return setStatus("loading", {
        message: say("Downloading Python…"),
        fraction: 0.9 * fraction,
      });
    setStatus("loading", { message: say("Starting Python…"), fraction: 0.9 });
    if (navigator.hardwareConcurrency > 2) this.#loadCharts();
  }

  /**
   * While Python starts if there is a core to spare, and otherwise with the first result. The
   * worker has by then fetched and checked the script, so it comes from the browser's cache.
   */
  #loadCharts() {
    if (this.#isCharting) return;
    this.#isCharting = true;
    loadPlotly(this.site.plotly).catch(() => {
      this.#isCharting = false;
      toast(say("The charts did not load."), { label: say("Retry"), act: () => location.reload() });
    });
  }

  /** @param {Refusal} refusal */
  #showRefusal(refusal) {
    const box = this.form?.setRefusal(refusal);
    const label = box?.field.label ?? refusal.field;
    const outcome = this.results.isEmpty
      ? say("There is no result yet.")
      : say("This result is out of date.");
    this.results.setStale(true);
    announce(`${label}: ${refusal.message}`);
    setStatus("error", {
      message: box ? outcome : `${label}: ${refusal.message}`,
      offer: box && { label: say("Fix: {label}", { label }), act: () => box.focus() },
    });
  }

  /** @param {Failure} failure */
  #showFailure(failure) {
    if (failure.cause !== "download") console.error(failure.detail);
    this.#update = null;
    this.results.setStale(true);
    const message = describeFailure(failure);
    announce(message);
    setStatus("error", {
      message,
      offer: { label: say("Retry"), act: () => this.engine.retry() },
    });
  }

  /**
   * @param {string} table
   * @param {"csv" | "tsv"} format
   */
  async #export(table, format) {
    const name = `stackwise-${this.workspace.state.tool}-${table}.csv`;
    const reply = this.engine.ask("export", { table, format });
    if (format === "tsv") return copy(reply.then(({ text }) => text ?? ""));
    const { bytes } = await reply;
    if (bytes) download(name, new Blob([fromBase64(bytes)], { type: "text/csv" }));
  }
}
