// Joins the parts: the store's input goes to Python, and what comes back goes to the form and results.

import { steadily } from "./blocks/layout/steady.js";
import { copy } from "./blocks/sharing/export.js";
import { LookUp } from "./charts/look-up.js";
import { byId } from "./dom.js";
import { takeStrayDrops } from "./form/documents.js";
import { Editor } from "./form/editor.js";
import { Form } from "./form/form.js";
import { Panel } from "./form/panel.js";
import { showHome } from "./home/home.js";
import { offerToClear, runLibraryCommand } from "./library/actions.js";
import { Engine } from "./runtime/engine.js";
import { prepareOffline } from "./runtime/offline.js";
import { Answer } from "./shell/answer.js";
import { describeForPrint, drawFrame, markExample } from "./shell/frame.js";
import { showLinkProblems } from "./shell/link-notice.js";
import { Results } from "./shell/results.js";
import { drawStatus } from "./shell/status.js";
import { rewordToasts, toast } from "./shell/toast.js";
import { LONGEST_LINK } from "./state/address.js";
import { isExport } from "./state/collections.js";
import { writeLink } from "./state/link.js";
import { isSameTexts } from "./state/scenario.js";
import { language, say } from "./words.js";

export class App {
  /** @type {Form | null} */
  form = null;

  /**
   * @param {Site} site
   * @param {import("./state/store.js").Store} store
   */
  constructor(site, store) {
    this.site = site;
    this.store = store;
    this.answer = new Answer(this);
    this.engine = new Engine((message, isLatest) => this.answer.hear(message, isLatest));
    this.lookUp = new LookUp(this);
    this.editor = new Editor(this);
    this.panel = new Panel(this);
    this.results = new Results({
      run: async ({ ranges, library, focus, edit, reveal }, gesture) => {
        if (ranges) (await rangesDialog()).pickForView(this, ranges, { focus, edit, reveal });
        else if (library) runLibraryCommand(this, library);
        else if (edit) await this.editor.edit(edit, gesture);
        else store.look(focus ?? {}, Boolean(reveal));
      },
      exportTable: (id, format) => this.answer.export(id, format),
      goToField: (name) => this.goTo(name),
      labelOf: (name) => this.form?.boxes.get(name)?.field.label ?? name,
      everyTab: async () => (await this.engine.ask("every-tab", {})).blocks ?? [],
    });
    takeStrayDrops(async (files) => {
      const lists = [...(this.form?.boxes.values() ?? [])].filter(
        ({ field, element }) => field.read_files || (field.control === "list" && !element.hidden),
      );
      if (lists.length) this.editor.open(lists[0].field.name, files);
      else if (this.form && files[0] && (await isExport(files[0]))) this.openSaved(files[0]);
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
    const isLookedUp = this.lookUp.show(tool);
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
    if (!isLookedUp) this.answer.showOpening(tool);
    if (!store.draft.unread?.length) this.answer.solve();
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

  /** @param {Blob} [file] an export, to import */
  async openSaved(file) {
    await (await import("./saved/dialog.js")).openSaved(this, file);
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
      describeCopy(store),
    );
    if ((await link).length > LONGEST_LINK)
      toast(() => say("This link is too long for most browsers. Share a CSV file instead."));
  }

  #showHome() {
    const wasInTool = Boolean(this.form);
    this.form = null;
    this.results.clear();
    this.panel.draw(null);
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
      openSaved: () => this.openSaved(),
      openRanges: async (field, text) => (await rangesDialog()).pickForField(this, field, text),
      forgetHands: () => {
        engine.forget(); // The kept solutions hold what was read from them.
        offerToClear(this);
      },
    });
    if (hasDrawn && !document.activeElement?.closest(".masthead, #toasts"))
      byId("question").focus({ preventScroll: true });
    return this.form;
  }
}

function rangesDialog() {
  return import("./saved/ranges-dialog.js");
}

/** @param {import("./state/store.js").Store} store */
function describeCopy({ link, scenario }) {
  if (link.isDoubtful) return say("Link copied. It warns that it was cut short.");
  return isSameTexts(link.fields, scenario.fields)
    ? say("Link copied.")
    : say("Link copied. What is kept only on this device is not in it.");
}

/** @param {"unsaved" | "unrestored"} trouble */
function reportStorage(trouble) {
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
