// The exchange with Python: the scenario goes to it, and what it says goes to the results and the form.

import { loadPlotly } from "../blocks/charts/plotter.js";
import { steadily } from "../blocks/layout/steady.js";
import { copy, download } from "../blocks/sharing/export.js";
import { fromBase64 } from "../bytes.js";
import { prepareOffline } from "../runtime/offline.js";
import { openingView } from "../runtime/opening.js";
import { isSameScenario, isSameTexts } from "../state/scenario.js";
import { language, say } from "../words.js";
import { toast } from "./toast.js";

export class Answer {
  #isCharting = false;
  #app;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  get #isOpening() {
    return this.#app.store.work.isOpening;
  }

  /** @param {string[]} names the fields whose long texts Python lacks */
  sendLongTexts(names) {
    const { scenario, drafts } = this.#app.store;
    const { held } = drafts.long.split(scenario.fields);
    const texts = Object.fromEntries(names.map((name) => [held[name], scenario.fields[name]]));
    this.#app.engine.ask("hold", { texts, held });
  }

  /** A long text crosses to Python once, and is then named by its key. */
  solve() {
    const { scenario, drafts } = this.#app.store;
    this.#app.engine.show({ ...scenario, ...drafts.long.split(scenario.fields) });
  }

  /**
   * The first example, as the build solved it, stands in until Python's own result is complete.
   * @param {Tool} tool
   */
  async showOpening(tool) {
    const { store, results } = this.#app;
    const [{ fields, focus }, draft] = [tool.examples[0], store.draft];
    const isExample = isSameScenario(tool, fields, draft.fields);
    if (this.#isOpening && !isExample) results.setStale(true);
    if (!isExample || results.isEmpty) store.report({ isOpening: false });
    if (!isExample || !isSameTexts(focus, draft.focus)) return;
    if (this.#app.engine.isReady && !results.isEmpty && !this.#isOpening) return;
    const view = await openingView(tool.name, language);
    const { update } = store.work;
    const isStillDue =
      this.#app.form?.tool === tool && isSameTexts(draft.fields, store.draft.fields);
    if (!view || !isStillDue || (update && update.state !== "working")) return;
    this.#draw(view, false);
    store.report({ isOpening: true });
  }

  /**
   * @param {Exclude<FromWorker, Reply>} message
   * @param {boolean} isLatest
   */
  hear(message, isLatest) {
    if (message.type === "update") this.#take(message, isLatest);
    else if (message.type === "ready") {
      this.#app.store.report({ loading: null, failure: null });
      if (!this.#app.form) prepareOffline();
    } else if (message.type === "failed") this.#fail(message);
    else {
      const isOver = message.extra && message.fraction >= 1;
      this.#app.store.report({ loading: isOver ? null : message, failure: null });
      if (message.fraction >= 1 && navigator.hardwareConcurrency > 2) this.#loadCharts();
    }
  }

  /**
   * @param {Update} update
   * @param {boolean} isLatest an older view is still drawn, or a dragged slider would show nothing
   */
  #take(update, isLatest) {
    const { store, results, form } = this.#app;
    const { view, reworded, state, fields, missing, summaries, unsuited } = update;
    if (!form) return;
    if (unsuited && isLatest) steadily(() => form.hidePresets(unsuited));
    if (view?.tool === form.tool.name && !(this.#isOpening && state === "working")) {
      store.report({ isOpening: false });
      this.#draw(view, state === "working" && !view.is_whole);
      if (view.is_whole) prepareOffline();
    } else if (reworded?.tool === form.tool.name && !results.isEmpty) this.#draw(reworded, false);
    if (store.draft.unread?.length) return;
    // What Stop reached still holds if the user has only looked elsewhere since.
    if (fields && Object.keys(fields).length && this.#app.engine.isOfPresentInput(update))
      return store.finishEarly(fields);
    if (!isLatest) return;
    if (view) this.#app.lookUp.takeComparison(view);
    if (missing) {
      this.sendLongTexts(missing);
      return this.solve();
    }
    if (view && store.scenario.tool === view.tool) this.#app.panel.summarise(view.summary);
    if (view || state !== "working") {
      steadily(() => {
        if (summaries) form.setSummaries(summaries);
        form.setRefusal(update.error);
      });
    }
    if (state !== "working") {
      if (!view && !this.#isOpening && !store.work.lookUp) results.setStale(true);
      // Nothing of another spot should stand beside the question of whether to start this one.
      if (!view && state === "waiting") results.clear();
      // With nothing to read, the form is what the user needs.
      if (update.error && results.isEmpty) this.#app.panel.setOpen(true);
      if (update.error?.is_unfinished) this.#askForRest(update.error.field);
      prepareOffline();
    }
    store.report({ update, loading: null, failure: null });
  }

  /**
   * Another tool may leave one field to the user, as a chart leaves the flop.
   * @param {string} name
   */
  #askForRest(name) {
    const { store, form, panel } = this.#app;
    const box = form?.boxes.get(name);
    if (store.draft.source !== "carried" || !box || box.text) return;
    if (box.element.contains(document.activeElement)) return;
    panel.setOpen(true);
    box.openPad();
  }

  /**
   * @param {View} view
   * @param {boolean} isPartial
   */
  #draw(view, isPartial) {
    if (this.#app.store.work.lookUp) return;
    steadily(() => {
      this.#app.results.draw(view, isPartial);
      this.#app.form?.setReadings(view);
    });
    if (!this.#app.engine.isReady) this.#app.panel.summarise(view.summary);
    else this.#loadCharts();
  }

  /** @param {Failure} failure */
  #fail(failure) {
    if (failure.cause !== "download") console.error(failure.detail);
    if (!this.#isOpening && !this.#app.store.work.lookUp) this.#app.results.setStale(true);
    this.#app.store.report({ failure, update: null });
  }

  /**
   * While Python starts if there is a core to spare, and otherwise with the first result. The
   * worker has by then fetched and checked the script, so it comes from the browser's cache.
   */
  #loadCharts() {
    if (this.#isCharting) return;
    this.#isCharting = true;
    loadPlotly(this.#app.site.plotly).catch(() => {
      this.#isCharting = false;
      const retry = { label: () => say("Retry"), act: () => location.reload() };
      toast(() => say("The charts did not load."), retry);
    });
  }

  /**
   * @param {string} table
   * @param {"csv" | "tsv"} format
   */
  async export(table, format) {
    const name = `stackwise-${this.#app.store.scenario.tool}-${table}.csv`;
    const solved = this.#isOpening ? this.#app.store.result() : Promise.resolve(true);
    const reply = solved.then(() => this.#app.engine.ask("export", { table, format }));
    if (format === "tsv") return copy(reply.then(({ text }) => text ?? ""));
    const { bytes } = await reply;
    if (bytes) download(name, new Blob([fromBase64(bytes)], { type: "text/csv" }));
  }
}
