// The results column, and on a phone the bar that shows the answer while it is below the form.

import { BlockList } from "../blocks/list.js";
import { TabPrinter } from "../blocks/sharing/printing.js";
import { byId, setText } from "../dom.js";
import { language } from "../words.js";

export class Results {
  sentence = "";
  #element = byId("results");
  #peek = byId("peek");
  #list;
  /** @type {string[]} */
  #notes = [];
  #isBelow = false;
  #language = language;
  #printer;

  /** @param {Actions} actions */
  constructor(actions) {
    const preview = (/** @type {Block[]} */ blocks) =>
      this.draw({ blocks, notes: this.#notes }, false);
    /** @type {Actions["run"]} */
    const run = (command, gesture) => {
      actions.run(command, gesture);
      const block = command.reveal && this.#element.querySelector(`[data-block=${command.reveal}]`);
      if (block && block.getBoundingClientRect().top < 0) block.scrollIntoView({ block: "start" });
    };
    this.#list = new BlockList(this.#element, { ...actions, run, preview });
    this.#printer = new TabPrinter(actions, (blocks) => this.#drawBlocks(blocks));
    this.#peek.onclick = () => {
      this.#element.scrollIntoView({ block: "start" });
      this.#element.focus({ preventScroll: true });
    };
    this.#element.tabIndex = -1;
    /** @type {IntersectionObserverCallback} */
    const follow = (entries) => {
      const { isIntersecting, boundingClientRect } = entries[entries.length - 1];
      this.#isBelow = !isIntersecting && boundingClientRect.top > 0;
      this.#drawPeek();
    };
    new IntersectionObserver(follow, { rootMargin: "0px 0px -110px 0px" }).observe(this.#element);
  }

  get isEmpty() {
    return this.#element.childElementCount === 0;
  }

  /**
   * @param {Pick<View, "blocks" | "notes">} view
   * @param {boolean} isPartial
   */
  draw({ blocks, notes }, isPartial) {
    const hadFocus = this.#element.contains(document.activeElement);
    // Blocks keep the labels of the language that they were made in.
    if (this.#language !== language) this.clear();
    this.#notes = notes;
    this.#drawBlocks(blocks, isPartial);
    this.#printer.follow(blocks, isPartial);
    this.sentence = blocks.find(({ kind }) => kind === "headline")?.sentence ?? "";
    this.setStale(false);
    if (hadFocus && document.activeElement === document.body)
      this.#element.focus({ preventScroll: true });
  }

  clear() {
    this.#language = language;
    this.#printer.follow([], false);
    this.#list.draw([]);
    this.sentence = "";
    this.#drawPeek();
  }

  /** @param {boolean} isStale */
  setStale(isStale) {
    this.#element.inert = isStale;
    this.#drawPeek();
  }

  /**
   * The notes go right under the headline.
   * @param {Block[]} blocks
   * @param {boolean} [isPartial]
   */
  #drawBlocks(blocks, isPartial) {
    const place = blocks.findIndex(({ kind }) => kind === "headline") + 1;
    const noted = this.#notes.length ? [{ kind: "notes", notes: this.#notes }] : [];
    this.#list.draw([...blocks.slice(0, place), ...noted, ...blocks.slice(place)], isPartial);
  }

  #drawPeek() {
    setText(this.#peek, this.#isBelow && !this.#element.inert ? this.sentence : "");
  }
}
