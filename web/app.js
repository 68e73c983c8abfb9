// Joins the parts: the store's input goes to Python, and what comes back goes to the form and results.

import { loadPlotly } from "./blocks/charts/plotter.js";
import { steadily } from "./blocks/layout/steady.js";
import { copy, download } from "./blocks/sharing/export.js";
import { fromBase64 } from "./bytes.js";
import { byId } from "./dom.js";
import { takeStrayDrops } from "./form/documents.js";
import { Editor } from "./form/editor.js";
import { Form } from "./form/form.js";
import { Panel } from "./form/panel.js";
import { showHome } from "./home/home.js";
import { Engine } from "./runtime/engine.js";
import { prepareOffline } from "./runtime/offline.js";
import { openingView } from "./runtime/opening.js";
import { describeForPrint, drawFrame, markExample } from "./shell/frame.js";
import { showLinkProblems } from "./shell/link-notice.js";
import { Results } from "./shell/results.js";
import { drawStatus } from "./shell/status.js";
import { rewordToasts, toast } from "./shell/toast.js";
import { LONGEST_LINK } from "./state/address.js";
import { writeLink } from "./state/link.js";
import { isSameScenario, isSameTexts } from "./state/scenario.js";
import { language, say } from "./words.js";

export class App {
  /** @type {Form | null} */
  form = null;
  /** Whether the results are those that the build made, of the scenario that is still open. */
  #isOpening = false;
  /** @type {((isFound: boolean) => void)[]} */
  #awaitingResult = [];
  #isCharting = false;

  /**
   * @param {Site} site
   * @param {import("./state/store.js").Store} store
   */
  constructor(site, store) {
    this.site = site;
    this.store = store;
    this.engine = new Engine((message, isLatest) => this.#hear(message, isLatest));
    this.editor = new Editor(this);
    this.panel = new Panel(this);
    this.results = new Results({
      run: async ({ focus, edit, reveal }, gesture) =>
        edit ? this.editor.edit(edit, gesture) : store.look(focus ?? {}, Boolean(reveal)),
      exportTable: (id, format) => this.#export(id, format),
      goToField: (name) => this.goTo(name),
      labelOf: (name) => this.form?.boxes.get(name)?.field.label ?? name,
      everyTab: async () => (await this.engine.ask("every-tab", {})).blocks ?? [],
    });
    takeStrayDrops((files) => {
      const lists = [...(this.form?.boxes.values() ?? [])].filter(
        ({ field, element }) => field.control === "list" && !element.hidden,
      );
      if (lists.length) this.editor.open(lists[0].field.name, files);
    });
    store.onInput = () => this.refresh();
    store.onStatus = () => drawStatus(this);
    store.drafts.onTrouble = reportStorage;
    drawStatus(this);
  }

  /** In the page's language. */
  get tools() {
    return this.site.tools[language];
  }

  /** Brings the page up to date with the input and the language. */
  refresh() {
    const { store } = this;
    const tool = this.tools.find(({ name }) => name === store.tool?.name);
    if (!tool) return this.#showHome();
    const form = this.form?.tool === tool ? this.form : this.#open(tool);
    steadily(() => {
      form.setTexts(store.draft.fields);
      this.editor.drawReceipts();
      this.panel.draw(tool);
      markExample(tool, store.draft, (name) => this.goTo(name));
    });
    showLinkProblems(store);
    describeForPrint(tool, store.link.fields);
    this.#showOpening(tool);
    if (!store.draft.unread?.length) this.#solve();
    this.editor.resume();
  }

  /** After a switch of language. */
  reword() {
    rewordToasts();
    this.refresh();
    drawStatus(this);
  }

  /**
   * Opens a tool, as if the text had been pasted over a field or the files opened there.
   * @param {string} tool
   * @param {string} field
   * @param {string | File | File[]} content
   */
  async receive(tool, field, content) {
    this.store.go(tool);
    if (typeof content === "string") this.editor.paste(field, content, "");
    else await this.editor.open(field, [content].flat());
  }

  /** @param {string} name a field */
  goTo(name) {
    this.panel.setOpen(true);
    this.form?.goTo(name);
  }

  /** @returns {Promise<boolean>} once Python has a result for the present input, or will have none */
  result() {
    const { update, failure } = this.store.work;
    if (failure || (update && update.state !== "working")) return Promise.resolve(!!update?.view);
    return new Promise((resolve) => this.#awaitingResult.push(resolve));
  }

  /** @param {string[]} names the fields whose long texts Python lacks */
  sendLongTexts(names) {
    const { scenario, drafts } = this.store;
    const { held } = drafts.long.split(scenario.fields);
    const texts = Object.fromEntries(names.map((name) => [held[name], scenario.fields[name]]));
    this.engine.ask("hold", { texts, held });
  }

  async share() {
    const { store } = this;
    const link = this.editor.finished.then(() => {
      // A friend starts a quiz at its first question, with no score.
      const { drill: _, ...focus } = store.link.focus;
      return writeLink({ ...store.link, focus }, location.href);
    });
    await copy(
      link.then((hash) => new URL(hash, location.href).href),
      isSameTexts(store.link.fields, store.scenario.fields)
        ? say("Link copied.")
        : say("Link copied. What is kept only on this device is not in it."),
    );
    if ((await link).length > LONGEST_LINK)
      toast(() => say("This link is too long for most browsers. Share a CSV file instead."));
  }

  #showHome() {
    const wasInTool = Boolean(this.form);
    this.form = null;
    this.results.clear();
    this.panel.draw(null);
    this.#endWait(false);
    showHome(this);
    if (wasInTool) scrollTo(0, 0);
    if (this.engine.isReady) prepareOffline();
  }

  /** @param {Tool} tool */
  #open(tool) {
    const { store, editor, engine } = this;
    const hasDrawn = Boolean(this.form) || !byId("home").hidden;
    if (this.form?.tool.name !== tool.name) {
      this.results.clear();
      this.panel.setOpen(false);
      this.#endWait(false);
      if (hasDrawn) scrollTo(0, 0);
    }
    drawFrame(this.tools, tool, (example) => store.chooseExample(tool.examples.indexOf(example)));
    this.form = new Form(tool, {
      type: (name, text) => store.change({ fields: { [name]: text } }, `type ${name}`),
      paste: (name, text, pasted) => editor.paste(name, text, pasted),
      edit: (event) => editor.edit(event),
      open: (name, files) => editor.open(name, files),
      padOf: async (field, text) =>
        (await engine.ask("pad", { tool: tool.name, field, text })).grid,
      encodings: this.site.encodings,
      openSaved: () => this.panel.openSaved(),
      forgetSolutions: () => engine.forget(),
    });
    if (hasDrawn && !document.activeElement?.closest(".masthead, #toasts"))
      byId("question").focus({ preventScroll: true });
    return this.form;
  }

  /** A long text crosses to Python once, and is then named by its key. */
  #solve() {
    const { scenario, drafts } = this.store;
    this.engine.show({ ...scenario, ...drafts.long.split(scenario.fields) });
  }

  /**
   * The first example, as the build solved it, stands in until Python's own result is complete.
   * @param {Tool} tool
   */
  async #showOpening(tool) {
    const { store, results } = this;
    const [{ fields, focus }, draft] = [tool.examples[0], store.draft];
    const isExample = isSameScenario(tool, fields, draft.fields);
    if (this.#isOpening && !isExample) results.setStale(true);
    this.#isOpening &&= isExample && !results.isEmpty;
    if (!isExample || !isSameTexts(focus, draft.focus)) return;
    if (this.engine.isReady && !results.isEmpty && !this.#isOpening) return;
    const view = await openingView(tool.name, language);
    const { update } = store.work;
    const isStillDue = this.form?.tool === tool && isSameTexts(draft.fields, store.draft.fields);
    if (!view || !isStillDue || (update && update.state !== "working")) return;
    this.#draw(view, false);
    this.#isOpening = true;
  }

  /**
   * @param {Exclude<FromWorker, Reply>} message
   * @param {boolean} isLatest
   */
  #hear(message, isLatest) {
    if (message.type === "update") this.#take(message, isLatest);
    else if (message.type === "ready") {
      this.store.report({ loading: null, failure: null });
      if (!this.form) prepareOffline();
    } else if (message.type === "failed") this.#fail(message);
    else {
      const isOver = message.extra && message.fraction >= 1;
      this.store.report({ loading: isOver ? null : message, failure: null });
      if (message.fraction >= 1 && navigator.hardwareConcurrency > 2) this.#loadCharts();
    }
  }

  /**
   * @param {Update} update
   * @param {boolean} isLatest an older view is still drawn, or a dragged slider would show nothing
   */
  #take(update, isLatest) {
    const { store, results, form } = this;
    const { view, reworded, state, fields, missing, summaries } = update;
    if (!form) return;
    if (view?.tool === form.tool.name && !(this.#isOpening && state === "working")) {
      this.#isOpening = false;
      this.#draw(view, state === "working");
    } else if (reworded?.tool === form.tool.name && !results.isEmpty) this.#draw(reworded, false);
    if (store.draft.unread?.length) return;
    // What Stop reached still holds if the user has only looked elsewhere since.
    if (fields && Object.keys(fields).length && this.engine.isOfPresentInput(update))
      return store.finishEarly(fields);
    if (!isLatest) return;
    if (missing) {
      this.sendLongTexts(missing);
      return this.#solve();
    }
    if (view && store.scenario.tool === view.tool) this.panel.summarise(view.summary);
    if (view || state !== "working") {
      steadily(() => {
        if (summaries) form.setSummaries(summaries);
        form.setRefusal(update.error);
      });
      this.#endWait(Boolean(view));
    }
    if (state !== "working") {
      if (!view && !this.#isOpening) results.setStale(true);
      // Nothing of another spot should stand beside the question of whether to start this one.
      if (!view && state === "waiting") results.clear();
      // With nothing to read, the form is what the user needs.
      if (update.error && results.isEmpty) this.panel.setOpen(true);
      prepareOffline();
    }
    store.report({ update, loading: null, failure: null });
  }

  /**
   * @param {View} view
   * @param {boolean} isPartial
   */
  #draw(view, isPartial) {
    steadily(() => {
      this.results.draw(view, isPartial);
      this.form?.setReadings(view);
    });
    if (!this.engine.isReady) this.panel.summarise(view.summary);
    else this.#loadCharts();
  }

  /** @param {boolean} isFound */
  #endWait(isFound) {
    for (const resolve of this.#awaitingResult.splice(0)) resolve(isFound);
  }

  /** @param {Failure} failure */
  #fail(failure) {
    if (failure.cause !== "download") console.error(failure.detail);
    if (!this.#isOpening) this.results.setStale(true);
    this.#endWait(false);
    this.store.report({ failure, update: null });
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
      const retry = { label: () => say("Retry"), act: () => location.reload() };
      toast(() => say("The charts did not load."), retry);
    });
  }

  /**
   * @param {string} table
   * @param {"csv" | "tsv"} format
   */
  async #export(table, format) {
    const name = `stackwise-${this.store.scenario.tool}-${table}.csv`;
    const solved = this.#isOpening ? this.result() : Promise.resolve(true);
    const reply = solved.then(() => this.engine.ask("export", { table, format }));
    if (format === "tsv") return copy(reply.then(({ text }) => text ?? ""));
    const { bytes } = await reply;
    if (bytes) download(name, new Blob([fromBase64(bytes)], { type: "text/csv" }));
  }
}

/** @type {Set<string>} */
const reported = new Set();

/**
 * Once a visit, since every keystroke would fail in the same way.
 * @param {"unsaved" | "unrestored"} trouble
 */
function reportStorage(trouble) {
  if (reported.has(trouble)) return;
  reported.add(trouble);
  const message = () =>
    trouble === "unsaved"
      ? say(
          "Your input could not be saved on this device: the browser's storage is full or blocked. Copy the link to keep it.",
        )
      : say(
          "A long text from your last visit is no longer on this device. Paste or open it again.",
        );
  toast(message, { label: () => say("OK") });
}
