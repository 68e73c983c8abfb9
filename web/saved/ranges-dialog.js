// The dialog of the user's own ranges: picking one, saving, renaming and deleting.

import { button, h, patch, refill } from "../dom.js";
import { newKey } from "../state/storage.js";
import { language, say } from "../words.js";
import { Frame, nameBox, row, section } from "./frame.js";
import { RangeBox } from "./range-box.js";
import { lineOfRange, RANGES } from "./ranges.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("./ranges.js").RangeItem} RangeItem */
/**
 * Where a picked range goes.
 * @typedef {object} Target
 * @property {string} title
 * @property {string} text what is there now
 * @property {Game} [game] if it reads only one
 * @property {(text: string) => unknown} take
 */

let isShown = false;

/**
 * @param {App} app
 * @param {Field} field
 * @param {string} text the field's
 */
export function pickForField(app, { name, label, own_ranges }, text) {
  const emptied = Object.fromEntries((own_ranges?.clears ?? []).map((other) => [other, ""]));
  const adds = own_ranges?.adds_line;
  /** @param {string} range */
  const take = (range) => {
    const whole = adds ? `${text.trim()}\n${range}`.trim() : range;
    app.store.change({ fields: { ...emptied, [name]: whole } });
  };
  return open(
    app,
    adds ? { title: say("Add a player"), text: "", take } : { title: label, text, take },
  );
}

/**
 * @param {App} app
 * @param {NonNullable<Command["ranges"]>} wanted
 * @param {Command} then
 */
export function pickForView(app, { key, ...target }, { focus, edit, reveal }) {
  /** @param {string} range */
  const take = async (range) => {
    if (edit) return app.editor.edit({ ...edit, [key]: range });
    app.store.look({ ...focus, [key]: range }, true);
    if (reveal && (await app.store.result()))
      document.querySelector(`[data-block=${reveal}]`)?.scrollIntoView({ block: "start" });
  };
  return open(app, { ...target, take });
}

/**
 * @param {App} app
 * @param {RangeItem} item
 */
export async function editRange(app, item) {
  (await open(app))?.edit(item);
}

/**
 * @param {App} app
 * @param {Target} [target]
 */
async function open(app, target) {
  if (isShown) return undefined;
  isShown = true;
  const dialog = new RangesDialog(app, target);
  await dialog.show();
  return dialog;
}

class RangesDialog {
  #frame = new Frame(say("My ranges"), () => this.#draw());
  #list = h("div");
  #heading = h("h3");
  #saving = h("div", { class: "row" });
  #name = nameBox(this.#saving, () => this.#drawSaving());
  /** @type {RangeItem[]} */
  #items = [];
  /** The id of the range that is being changed, if any. */
  #edited = "";
  #box;
  #target;

  /**
   * @param {App} app
   * @param {Target} [target]
   */
  constructor(app, target) {
    this.#target = target;
    this.#box = new RangeBox(app.engine, () => this.#drawSaving());
    const label = h("label", { for: "saved-name", class: "label" }, say("Name"));
    const editor = h("section", {}, this.#heading, this.#box.element, label, this.#name);
    this.#frame.hold(this.#list, editor, this.#saving, this.#frame.messages);
  }

  async show() {
    await this.#frame.show(() => {
      isShown = false;
    });
    this.#box.setText(this.#target?.text ?? "");
  }

  /** @param {RangeItem} item */
  edit({ id, value }) {
    [this.#edited, this.#name.value] = [id, value.name];
    this.#box.setText(value.text);
    this.#name.focus();
  }

  async #draw() {
    const items = await this.#frame.read(RANGES);
    const { compare } = new Intl.Collator(language, { numeric: true });
    this.#items = items.sort((one, other) => compare(one.value.name, other.value.name));
    const { game, title } = this.#target ?? {};
    const suited = this.#items.filter(({ value }) => !game || value.games.includes(game));
    const rows = suited.map((item) => this.#row(item));
    refill(this.#list, section(title ?? say("Saved"), rows));
    this.#drawSaving();
  }

  /** @param {RangeItem} item */
  #row(item) {
    const [{ name, text }, target] = [item.value, this.#target];
    const edit = () => this.edit(item);
    const pick = target ? this.#frame.closing(() => target.take(text)) : edit;
    const label = say("Edit: {name}", { name });
    const change = button(say("Edit"), edit, { class: "link", "aria-label": label });
    return row(name, lineOfRange(item.value), pick, change, this.#frame.deleteButton(RANGES, item));
  }

  get #original() {
    return this.#items.find(({ id }) => id === this.#edited);
  }

  get #namesake() {
    const name = this.#name.value.trim();
    return this.#items.find(({ id, value }) => value.name === name && id !== this.#edited);
  }

  #drawSaving() {
    const [original, { text }] = [this.#original, this.#box];
    this.#heading.textContent = original
      ? say("Rename or change: {name}", { name: original.value.name })
      : say("A new range");
    const saveNew = this.#namesake ? say("Replace the range") : say("Save the range");
    const isNews = this.#target && text.trim() && text !== this.#target.text;
    patch(
      this.#saving,
      button(original ? say("Save the changes") : saveNew, () => this.#save(), {
        class: "primary",
      }),
      original && button(say("Cancel"), () => this.#startAfresh()),
      !original && isNews && button(say("Use it"), () => this.#use()),
    );
  }

  #startAfresh() {
    [this.#edited, this.#name.value] = ["", ""];
    this.#box.setText(this.#target?.text ?? "");
  }

  /** A range that has a name is saved on the way. */
  async #use() {
    const range = await this.#box.read();
    const game = this.#target?.game;
    if (!range || !this.#frame.isOpen) return;
    if (game && !range.games.includes(game)) {
      const refusals = {
        holdem: say("This is an Omaha range, and the game here is hold'em."),
        omaha: say("This is a hold'em range, and the game here is Omaha."),
      };
      return this.#frame.tell(refusals[game], true);
    }
    // Once the dialog is closed, a replacement could not be undone.
    if (this.#namesake && this.#namesake.value.text !== range.text) return this.#refuseName();
    if (this.#name.value.trim() && !(await this.#save())) return;
    this.#frame.close();
    this.#target?.take(range.text);
  }

  #refuseName() {
    const name = this.#name.value.trim();
    this.#frame.tell(say("Another range is called “{name}”. Use a new name.", { name }), true);
  }

  async #save() {
    if (!this.#frame.hasName(this.#name)) return false;
    const original = this.#original;
    // A new name alone need not wait for Python.
    const range = original?.value.text === this.#box.text ? original.value : await this.#box.read();
    if (!range) return false;
    const [name, namesake] = [this.#name.value.trim(), this.#namesake];
    if (original && namesake) {
      this.#refuseName();
      return false;
    }
    const old = original ?? namesake;
    const value = { name, text: range.text, games: range.games };
    const isSaved = await this.#frame.save(RANGES, old?.id ?? newKey(), value, old?.value);
    if (isSaved && original) this.#startAfresh();
    else if (isSaved) {
      this.#name.value = "";
      this.#drawSaving();
    }
    return isSaved;
  }
}
