// The dialog of saved things: saving, picking, presets, earlier input, export and import.

import { button, fill, h, refill, setText } from "../dom.js";
import { announceProgress } from "../quiz/progress.js";
import { toast } from "../shell/toast.js";
import { ImportError, importCollections } from "../state/collections.js";
import { lineOf } from "../state/scenario.js";
import { newKey } from "../state/storage.js";
import { language, say } from "../words.js";
import { clearingWarning, downloadExport, isWarningDue } from "./keeping.js";
import { PRIZES } from "./names.js";
import { presets, prizesField, prizesIn, SAVED, withPrizes } from "./saved.js";

/** @typedef {import("./saved.js").Saved} Saved */
/** @typedef {{ id: string, value: Saved }} Item */

const LONGEST_NAME = 60;
/** The tool that takes a prize structure picked on the home page. */
const FOR_PRIZES = "icm";

/** @type {SavedDialog | null} */
let shown = null;

/**
 * @param {import("../app.js").App} app
 * @param {Blob} [file] an export, to import
 */
export async function openSaved(app, file) {
  if (!shown) {
    shown = new SavedDialog(app);
    await shown.show();
  }
  if (file) await shown?.import(file);
}

class SavedDialog {
  #name = h("input", { id: "saved-name", maxlength: LONGEST_NAME, autocomplete: "off" });
  #saving = h("div", { class: "row" });
  #message = h("p", { role: "status" });
  #lists = h("div");
  #warning = h("div", { class: "notice warning", hidden: true });
  #element = h("dialog", { id: "saved-things", "aria-labelledby": "saved-title" });
  /** @type {Item[]} */
  #items = [];
  #isWriting = false;
  #app;
  /** Undefined on the home page. */
  #tool;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#tool = app.form?.tool;
    this.#name.oninput = () => this.#drawSaving();
    this.#name.onkeydown = ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) this.#saving.querySelector("button")?.click();
    };
    const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true });
    picker.onchange = () => {
      if (picker.files?.[0]) this.import(picker.files[0]);
      picker.value = "";
    };
    const close = button(say("Close"), () => this.#element.close(), { class: "quiet" });
    fill(
      this.#element,
      h("header", {}, h("h2", { id: "saved-title" }, say("Saved tournaments")), close),
      this.#tool &&
        h(
          "label",
          { for: "saved-name", class: "label" },
          say("Save what is entered, under the name"),
        ),
      this.#tool && this.#name,
      this.#tool && this.#saving,
      this.#message,
      this.#warning,
      this.#lists,
      h(
        "div",
        { class: "row transfer" },
        h("p", {}, say("These are kept on this device. A file takes them to another.")),
        button(say("Export all"), () => this.#export()),
        button(say("Import"), () => picker.click()),
        picker,
      ),
    );
  }

  async show() {
    const element = this.#element;
    const close = () => element.close();
    document.body.append(element);
    await this.#draw();
    addEventListener("popstate", close);
    element.onclose = () => {
      removeEventListener("popstate", close);
      element.remove();
      shown = null;
    };
    // The second tap of a double tap would land on whatever the first one put there.
    element.addEventListener(
      "click",
      (event) => event.detail > 1 && event.stopImmediatePropagation(),
      { capture: true },
    );
    element.onclick = ({ target, clientX, clientY }) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const isInside = clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
      if (target === element && !isInside) close();
    };
    element.showModal();
    if (this.#items.length) this.#warnOfClearing("persisted");
  }

  /** @param {Parameters<typeof isWarningDue>[0]} question */
  async #warnOfClearing(question) {
    if (!(await isWarningDue(question))) return;
    const offer = button(say("Export now"), () => this.#export());
    fill(this.#warning, h("p", {}, clearingWarning()), offer);
    this.#warning.hidden = false;
  }

  async #draw() {
    try {
      this.#items = await SAVED.all();
    } catch {
      this.#tell(say("The browser's storage is blocked, so nothing can be saved here."), true);
    }
    const takesPrizes = this.#tool && Boolean(prizesField(this.#tool));
    const [scenarios, prizes] = [true, false].map((isScenario) =>
      this.#items.filter(({ value }) => Boolean(value.tool) === isScenario),
    );
    refill(
      this.#lists,
      section(
        say("Scenarios"),
        scenarios.flatMap((item) => this.#scenarioRow(item)),
      ),
      takesPrizes !== false &&
        section(
          say("Prize structures"),
          prizes.map((item) => this.#prizesRow(item)),
        ),
      takesPrizes &&
        section(
          say("Presets"),
          presets().map((preset) => this.#presetRow(...preset)),
        ),
      section(say("Your earlier input in this tool"), this.#earlierRows()),
      !this.#tool && !this.#items.length && h("p", {}, say("Nothing is saved on this device yet.")),
    );
    this.#drawSaving();
  }

  #drawSaving() {
    if (!this.#tool) return;
    const { isDoubtful: _, ...link } = this.#app.store.link;
    const [name, prizes] = [this.#name.value.trim(), prizesIn(this.#tool, link.fields)];
    const [scenario, structure] = [link.tool, ""].map((tool) =>
      this.#items.find(({ value }) => value.name === name && value.tool === tool),
    );
    refill(
      this.#saving,
      button(
        scenario ? say("Replace the scenario") : say("Save the scenario"),
        () => this.#save({ name, ...link }, scenario?.id),
        { class: "primary" },
      ),
      prizes &&
        button(structure ? say("Replace the prizes") : say("Save only the prizes"), () =>
          this.#save({ name, tool: "", fields: prizes, focus: {} }, structure?.id),
        ),
    );
  }

  /** @param {Item} item */
  #scenarioRow(item) {
    const { store, editor, tools } = this.#app;
    const { name, tool: home, fields, focus } = item.value;
    const tool = tools.find((each) => each.name === home);
    if (!tool) return [];
    const open = () => store.openSaved(home, fields, focus);
    const carry = () => editor.edit({ kind: "saved", fields });
    const fits = tool !== this.#tool && this.#tool?.receives && fields.stacks && fields[PRIZES];
    const label = say("Use here: {name}", { name });
    const useHere = button(say("Use here"), this.#closing(carry), { "aria-label": label });
    const detail = `${tool.title} · ${lineOf(tool, fields)}`;
    return [this.#row(name, detail, open, fits && useHere, this.#deleteButton(item))];
  }

  /** @param {Item} item */
  #prizesRow(item) {
    const { name, fields } = item.value;
    const detail = (fields[PRIZES] ?? "").slice(0, 100);
    const pick = () => this.#usePrizes(name, fields, false);
    return this.#row(name, detail, pick, this.#deleteButton(item));
  }

  /**
   * @param {string} name
   * @param {string} prizes
   */
  #presetRow(name, prizes) {
    return this.#row(name, prizes, () => this.#usePrizes(name, { [PRIZES]: prizes }, true));
  }

  #earlierRows() {
    const [{ store }, tool] = [this.#app, this.#tool];
    if (!tool) return [];
    return store.drafts.earlier(tool.name).map((draft) => {
      const when = draft.time
        ? new Date(draft.time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" })
        : say("An earlier input.");
      const long = Object.keys(draft.held).map((name) => [name, "…"]);
      const detail = lineOf(tool, { ...draft.fields, ...Object.fromEntries(long) });
      return this.#row(when, detail, async () => store.show(await store.drafts.unpacked(draft)));
    });
  }

  /**
   * @param {string} name
   * @param {string} detail
   * @param {() => unknown} pick
   * @param {...import("../dom.js").Child} extras
   */
  #row(name, detail, pick, ...extras) {
    const main = button(h("strong", {}, name), this.#closing(pick), { class: "pick quiet" });
    main.append(h("span", {}, detail));
    return h("li", {}, main, ...extras);
  }

  /** @param {() => unknown} act */
  #closing(act) {
    return () => {
      this.#element.close();
      act();
    };
  }

  /** @param {Item} item */
  #deleteButton({ id, value }) {
    const { name } = value;
    const remove = async () => {
      if (!(await this.#write(id, null))) return;
      const restore = async () => (await this.#write(id, value)) && this.#tell("");
      this.#tell(say("Deleted “{name}”.", { name }));
      this.#message.append(" ", button(say("Undo"), restore, { class: "link" }));
    };
    const label = say("Delete: {name}", { name });
    return button(say("Delete"), remove, { class: "link", "aria-label": label });
  }

  /**
   * @param {string} name
   * @param {Texts} prizes
   * @param {boolean} isPreset
   */
  #usePrizes(name, prizes, isPreset) {
    const { store } = this.#app;
    if (!this.#tool) store.go(FOR_PRIZES);
    const tool = /** @type {Tool} */ (this.#app.form?.tool);
    const fields = withPrizes(tool, store.draft, prizes, isPreset);
    const labels = tool.fields
      .filter((field) => fields[field.name] === "" && store.scenario.fields[field.name])
      .map(({ label }) => label);
    store.change({ fields });
    if (labels.length) {
      toast(say("Emptied, as no part of “{name}”: {labels}.", { name, labels: labels.join(", ") }));
    }
  }

  /**
   * @param {Saved} saved
   * @param {string} [id] of the one that it replaces
   */
  async #save(saved, id = newKey()) {
    if (!saved.name) {
      this.#name.focus();
      return this.#tell(say("Give it a name first."), true);
    }
    if (!(await this.#write(id, saved))) return;
    this.#tell(say("Saved “{name}”.", { name: saved.name }));
    this.#warnOfClearing("persist");
  }

  /**
   * @param {string} id
   * @param {Saved | null} saved
   */
  async #write(id, saved) {
    // Until the lists are drawn again, the buttons still offer what is being done.
    if (this.#isWriting) return false;
    this.#isWriting = true;
    try {
      await SAVED.update(id, () => saved);
      await this.#draw();
      return true;
    } catch {
      this.#tell(notSaved(), true);
      return false;
    } finally {
      this.#isWriting = false;
    }
  }

  async #export() {
    try {
      await downloadExport();
    } catch {
      this.#tell(say("The browser's storage is blocked, so nothing can be saved here."), true);
    }
  }

  /** @param {Blob} file */
  async import(file) {
    try {
      const { added, damaged } = await importCollections(file);
      announceProgress();
      await this.#draw();
      const outcome = added
        ? say("Imported: {count}.", { count: added })
        : say("The file holds nothing new.");
      const loss = damaged ? say("Damaged, and left out: {count}.", { count: damaged }) : "";
      this.#tell(`${outcome} ${loss}`.trim(), damaged > 0);
      if (added) this.#warnOfClearing("persist");
    } catch (error) {
      const reasons = {
        foreign: say("This is not a whole file from “Export all”, so nothing was imported."),
        newer: say("This file is from a newer version. Reload the page to update it."),
        "too large": say("This file is larger than the limit of 100 MB."),
      };
      this.#tell(error instanceof ImportError ? reasons[error.code] : notSaved(), true);
    }
  }

  /** @param {string} text */
  #tell(text, isWarning = false) {
    setText(this.#message, text);
    this.#message.className = isWarning ? "notice warning" : "notice";
    this.#message.scrollIntoView({ block: "nearest" });
  }
}

function notSaved() {
  return say("It could not be saved: the browser's storage is full or blocked.");
}

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function section(title, rows) {
  return rows.length > 0 && h("section", {}, h("h3", {}, title), h("ul", {}, ...rows));
}
