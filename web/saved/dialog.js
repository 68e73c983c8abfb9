// The dialog of saved things: saving, picking, presets, earlier input, export and import.

import { button, h, refill } from "../dom.js";
import { announceProgress } from "../quiz/progress.js";
import { toast } from "../shell/toast.js";
import { ImportError, importCollections } from "../state/collections.js";
import { lineOf } from "../state/scenario.js";
import { newKey } from "../state/storage.js";
import { language, say } from "../words.js";
import { Frame, nameBox, notSaved, section } from "./frame.js";
import { PRIZES } from "./names.js";
import { lineOfRange, RANGES } from "./ranges.js";
import { editRange } from "./ranges-dialog.js";
import { presets, prizesField, prizesIn, SAVED, withPrizes } from "./saved.js";

/** @typedef {import("./saved.js").Saved} Saved */
/** @typedef {{ id: string, value: Saved }} Item */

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
  #frame = new Frame(say("Saved"), () => this.#draw());
  #saving = h("div", { class: "row" });
  #name = nameBox(this.#saving, () => this.#drawSaving());
  #lists = h("div");
  /** @type {Item[]} */
  #items = [];
  /** @type {import("./ranges.js").RangeItem[]} */
  #ranges = [];
  #app;
  /** Undefined on the home page. */
  #tool;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#tool = app.form?.tool;
    const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true });
    picker.onchange = () => {
      if (picker.files?.[0]) this.import(picker.files[0]);
      picker.value = "";
    };
    this.#frame.hold(
      this.#tool &&
        h(
          "label",
          { for: "saved-name", class: "label" },
          say("Save what is entered, under the name"),
        ),
      this.#tool && this.#name,
      this.#tool && this.#saving,
      this.#frame.messages,
      this.#lists,
      h(
        "div",
        { class: "row transfer" },
        h("p", {}, say("These are kept on this device. A file takes them to another.")),
        button(say("Export all"), () => this.#frame.export()),
        button(say("Import"), () => picker.click()),
        picker,
      ),
    );
  }

  async show() {
    await this.#frame.show(() => {
      shown = null;
    });
    if (this.#items.length || this.#ranges.length) this.#frame.warnOfClearing("persisted");
  }

  async #draw() {
    this.#items = await this.#frame.read(SAVED);
    this.#ranges = await this.#frame.read(RANGES);
    const isEmpty = !this.#items.length && !this.#ranges.length;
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
      section(
        say("My ranges"),
        this.#ranges.map((item) => this.#rangeRow(item)),
      ),
      takesPrizes &&
        section(
          say("Presets"),
          presets().map((preset) => this.#presetRow(...preset)),
        ),
      section(say("Your earlier input in this tool"), this.#earlierRows()),
      !this.#tool && isEmpty && h("p", {}, say("Nothing is saved on this device yet.")),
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
    const useHere = button(say("Use here"), this.#frame.closing(carry), { "aria-label": label });
    const detail = `${tool.title} · ${lineOf(tool, fields)}`;
    return [
      this.#frame.row(name, detail, open, fits && useHere, this.#frame.deleteButton(SAVED, item)),
    ];
  }

  /** @param {Item} item */
  #prizesRow(item) {
    const { name, fields } = item.value;
    const detail = (fields[PRIZES] ?? "").slice(0, 100);
    const pick = () => this.#usePrizes(name, fields, false);
    return this.#frame.row(name, detail, pick, this.#frame.deleteButton(SAVED, item));
  }

  /** @param {import("./ranges.js").RangeItem} item */
  #rangeRow(item) {
    const edit = () => editRange(this.#app, item);
    const remove = this.#frame.deleteButton(RANGES, item);
    return this.#frame.row(item.value.name, lineOfRange(item.value), edit, remove);
  }

  /**
   * @param {string} name
   * @param {string} prizes
   */
  #presetRow(name, prizes) {
    return this.#frame.row(name, prizes, () => this.#usePrizes(name, { [PRIZES]: prizes }, true));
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
      return this.#frame.row(when, detail, async () =>
        store.show(await store.drafts.unpacked(draft)),
      );
    });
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
    if (this.#frame.hasName(this.#name)) await this.#frame.save(SAVED, id, saved);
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
      this.#frame.tell(`${outcome} ${loss}`.trim(), damaged > 0);
      if (added) this.#frame.warnOfClearing("persist");
    } catch (error) {
      const reasons = {
        foreign: say("This is not a whole file from “Export all”, so nothing was imported."),
        newer: say("This file is from a newer version. Reload the page to update it."),
        "too large": say("This file is larger than the limit of 100 MB."),
      };
      this.#frame.tell(error instanceof ImportError ? reasons[error.code] : notSaved(), true);
    }
  }
}
