// One tool's steps to undo and redo.

const MOST_STEPS = 50;
const GESTURE_ENDS_MS = 3000;

/**
 * @typedef {object} Step
 * @property {import("./drafts.js").Pair} drafts to put back
 * @property {string} gesture changes in a row with the same gesture are one step
 * @property {boolean} isEdit as against showing an example or the like
 * @property {string} [from] the tool that a carry-over came from
 */

export class Steps {
  /** @type {Step[]} */
  done = [];
  /** @type {Step[]} */
  undone = [];
  #gestureEnds = 0;

  get last() {
    return this.done.at(-1);
  }

  /**
   * @param {Step} step
   * @param {number} now in milliseconds
   * @returns {boolean} false if it joined the last step
   */
  add(step, now) {
    const joins = step.gesture && step.gesture === this.last?.gesture && now < this.#gestureEnds;
    if (!joins) this.done = [...this.done.slice(1 - MOST_STEPS), step];
    [this.undone, this.#gestureEnds] = [[], now + GESTURE_ENDS_MS];
    return !joins;
  }

  /**
   * @param {"undo" | "redo"} way
   * @param {import("./drafts.js").Pair} drafts the present ones, for the way back
   */
  take(way, drafts) {
    const [from, to] = way === "undo" ? [this.done, this.undone] : [this.undone, this.done];
    const step = from.pop();
    if (step) to.push({ ...step, drafts });
    this.#gestureEnds = 0;
    return step;
  }
}
