// What the dialogs of saved things share: the window, its messages, its rows, and writing with Undo.

import { button, fill, h, setText } from "../dom.js";
import { toast } from "../shell/toast.js";
import { say } from "../words.js";
import { clearingWarning, downloadExport, isWarningDue } from "./keeping.js";

/** @typedef {import("../dom.js").Child} Child */
/**
 * @template T
 * @typedef {import("../state/collections.js").Collection<T>} Collection
 */

const LONGEST_NAME = 60;

export class Frame {
  #element = h("dialog", { id: "saved-things", "aria-labelledby": "saved-title" });
  #message = h("p", { role: "status" });
  #warning = h("div", { class: "notice warning", hidden: true });
  messages = h("div", {}, this.#message, this.#warning);
  #isWriting = false;
  #title;
  #draw;

  /**
   * @param {string} title
   * @param {() => Promise<void>} draw reads what is saved, and lists it
   */
  constructor(title, draw) {
    this.#title = title;
    this.#draw = draw;
  }

  /** @param {...Child} children */
  hold(...children) {
    const close = button(say("Close"), () => this.close(), { class: "quiet" });
    const header = h("header", {}, h("h2", { id: "saved-title" }, this.#title), close);
    fill(this.#element, header, ...children);
  }

  get isOpen() {
    return this.#element.open;
  }

  close() {
    this.#element.close();
  }

  /** @param {() => void} onClosed */
  async show(onClosed) {
    const element = this.#element;
    const close = () => element.close();
    document.body.append(element);
    await this.#draw();
    addEventListener("popstate", close);
    element.onclose = () => {
      removeEventListener("popstate", close);
      element.remove();
      onClosed();
    };
    /** @param {MouseEvent} event */
    const dropSecondTap = (event) => {
      const isOnGrid = event.target instanceof Element && event.target.closest(".pad");
      if (event.detail > 1 && !isOnGrid) event.stopImmediatePropagation();
    };
    // The second tap of a double tap would land on whatever the first one put there.
    element.addEventListener("click", dropSecondTap, { capture: true });
    element.onclick = ({ target, clientX, clientY }) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const isInside = clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
      if (target === element && !isInside) close();
    };
    element.showModal();
  }

  /** @param {Parameters<typeof isWarningDue>[0]} question */
  async warnOfClearing(question) {
    if (!(await isWarningDue(question))) return;
    if (!this.isOpen)
      return toast(clearingWarning, { label: () => say("Export now"), act: downloadExport });
    const offer = button(say("Export now"), () => this.export());
    fill(this.#warning, h("p", {}, clearingWarning()), offer);
    this.#warning.hidden = false;
  }

  /**
   * @param {string} name
   * @param {string} detail
   * @param {() => unknown} pick
   * @param {...Child} extras
   */
  row(name, detail, pick, ...extras) {
    return row(name, detail, this.closing(pick), ...extras);
  }

  /** @param {() => unknown} act */
  closing(act) {
    return () => {
      this.close();
      act();
    };
  }

  /**
   * @template {{ name: string }} T
   * @param {Collection<T>} collection
   * @param {{ id: string, value: T }} item
   */
  deleteButton(collection, { id, value }) {
    const { name } = value;
    const remove = async () => {
      if (!(await this.#write(collection, id, null))) return;
      this.tell(say("Deleted “{name}”.", { name }));
      this.#offerUndo(collection, id, value);
    };
    const label = say("Delete: {name}", { name });
    return button(say("Delete"), remove, { class: "link", "aria-label": label });
  }

  /** @param {HTMLInputElement} box */
  hasName(box) {
    if (box.value.trim()) return true;
    box.focus();
    this.tell(say("Give it a name first."), true);
    return false;
  }

  /**
   * @template T
   * @param {Collection<T>} collection
   */
  read(collection) {
    return collection.all().catch(() => {
      this.tell(blocked(), true);
      return [];
    });
  }

  /**
   * @template {{ name: string }} T
   * @param {Collection<T>} collection
   * @param {string} id
   * @param {T} value
   * @param {T} [old] what it replaces, for Undo to bring back
   */
  async save(collection, id, value, old) {
    if (!(await this.#write(collection, id, value))) return false;
    this.tell(say("Saved “{name}”.", { name: value.name }));
    if (old) this.#offerUndo(collection, id, old);
    this.warnOfClearing("persist");
    return true;
  }

  export() {
    return downloadExport().catch(() => this.tell(blocked(), true));
  }

  /** @param {string} text */
  tell(text, isWarning = false) {
    setText(this.#message, text);
    this.#message.className = isWarning ? "notice warning" : "notice";
    this.#message.scrollIntoView({ block: "nearest" });
  }

  /**
   * @template T
   * @param {Collection<T>} collection
   * @param {string} id
   * @param {T} old
   */
  #offerUndo(collection, id, old) {
    const restore = async () => (await this.#write(collection, id, old)) && this.tell("");
    this.#message.append(" ", button(say("Undo"), restore, { class: "link" }));
  }

  /**
   * @template T
   * @param {Collection<T>} collection
   * @param {string} id
   * @param {T | null} value
   */
  async #write(collection, id, value) {
    // Until the lists are drawn again, the buttons still offer what is being done.
    if (this.#isWriting) return false;
    this.#isWriting = true;
    try {
      await collection.update(id, () => value);
      await this.#draw();
      return true;
    } catch {
      this.tell(notSaved(), true);
      return false;
    } finally {
      this.#isWriting = false;
    }
  }
}

/**
 * @param {HTMLElement} saving Enter presses its first button
 * @param {() => void} oninput
 */
export function nameBox(saving, oninput) {
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) saving.querySelector("button")?.click();
  };
  const attributes = { id: "saved-name", maxlength: LONGEST_NAME, autocomplete: "off" };
  return h("input", { ...attributes, oninput, onkeydown });
}

/**
 * @param {string} name
 * @param {string} detail
 * @param {() => unknown} pick
 * @param {...Child} extras
 */
export function row(name, detail, pick, ...extras) {
  const main = button(h("strong", {}, name), pick, { class: "pick quiet" });
  main.append(h("span", {}, detail));
  return h("li", {}, main, ...extras);
}

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
export function section(title, rows) {
  return rows.length > 0 && h("section", {}, h("h3", {}, title), h("ul", {}, ...rows));
}

export function notSaved() {
  return say("It could not be saved: the browser's storage is full or blocked.");
}

function blocked() {
  return say("The browser's storage is blocked, so nothing can be saved here.");
}
