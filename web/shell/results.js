// The results column, and on a phone the bar that shows the answer while it is below the form.

import { BlockList } from "../blocks/list.js";
import { byId, setText } from "../dom.js";

export class Results {
  sentence = "";
  #element = byId("results");
  #peek = byId("peek");
  #list;
  #isBelow = false;
  #needsRenewal = false;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#list = new BlockList(this.#element, actions);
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
   * @param {View} view
   * @param {boolean} isPartial
   */
  draw({ blocks, notes }, isPartial) {
    const hadFocus = this.#element.contains(document.activeElement);
    if (this.#needsRenewal) this.clear();
    const place = blocks.findIndex(({ kind }) => kind === "headline");
    const noted = notes.length ? [{ kind: "notes", notes }] : [];
    this.#list.draw(
      [...blocks.slice(0, place + 1), ...noted, ...blocks.slice(place + 1)],
      isPartial,
    );
    this.sentence = blocks[place]?.sentence ?? "";
    this.setStale(false);
    if (hadFocus && document.activeElement === document.body)
      this.#element.focus({ preventScroll: true });
  }

  /** Blocks keep the labels of the language that they were made in. */
  renewOnNextDraw() {
    this.#needsRenewal = true;
  }

  clear() {
    this.#needsRenewal = false;
    this.#list.draw([]);
    this.sentence = "";
    this.#drawPeek();
  }

  /** @param {boolean} isStale */
  setStale(isStale) {
    this.#element.inert = isStale;
    this.#drawPeek();
  }

  #drawPeek() {
    setText(this.#peek, this.#isBelow && !this.#element.inert ? this.sentence : "");
  }
}
