// The user's input: every change to it, as steps that can be undone and that the address follows.

import { language } from "../words.js";
import { Address } from "./address.js";
import { draftOf, keepDraft } from "./drafts.js";
import { filled, scenarioOf } from "./scenario.js";

const MOST_UNDONE = 50;
const GESTURE_ENDS_MS = 3000;

export class Workspace {
  address = new Address();
  /** @type {State} */
  state = { tool: "", fields: {}, focus: {} };
  /** @type {State[][]} for each step, the drafts to put back; the last is the one to show */
  #steps = [];
  #gesture = "";
  #gestureEnds = 0;
  #isOwn = false;
  #site;
  #listener;

  /**
   * @param {Site} site
   * @param {() => void} listener hears of every change
   */
  constructor(site, listener) {
    this.#site = site;
    this.#listener = listener;
  }

  get tools() {
    return this.#site.tools[language];
  }

  get tool() {
    return this.toolNamed(this.state.tool) ?? this.tools[0];
  }

  /** The state less the texts of hidden fields: what is solved and shared. */
  get scenario() {
    return { ...this.state, fields: scenarioOf(this.tool, this.state.fields) };
  }

  get canUndo() {
    return this.#steps.length > 0;
  }

  /** Whether the last change was typed, so that its box's own undo still has it. */
  get isTyping() {
    return this.#gesture.startsWith("type ");
  }

  /** @param {string} name */
  toolNamed(name) {
    return this.tools.find((tool) => tool.name === name);
  }

  /**
   * Shows what the address names.
   * @param {State} state
   * @param {boolean} keepsAddress
   */
  visit(state, keepsAddress) {
    [this.#steps, this.#gesture, this.state] = [[], "", state];
    this.#isOwn = false;
    keepDraft(state, false);
    if (!keepsAddress) this.address.write(this.scenario, false);
    this.#listener();
  }

  /**
   * @param {Partial<Change>} change
   * @param {string} [gesture] changes in a row with the same gesture are one step
   */
  change({ fields, focus, tool }, gesture = "") {
    const other = tool && tool !== this.state.tool ? this.toolNamed(tool) : undefined;
    const base = other ? draftOf(other) : this.state;
    const isSame = Object.entries(fields ?? {}).every(
      ([name, text]) => (base.fields[name] ?? "") === text,
    );
    if (isSame && !other) return this.look(focus ?? {});
    const isNewStep =
      !gesture || gesture !== this.#gesture || performance.now() > this.#gestureEnds;
    if (isNewStep) this.#steps = [...this.#steps.slice(1 - MOST_UNDONE), [base, this.state]];
    [this.#gesture, this.#isOwn] = [gesture, true];
    this.#gestureEnds = this.address.isHeld
      ? Number.POSITIVE_INFINITY
      : performance.now() + GESTURE_ENDS_MS;
    this.#set(
      {
        tool: base.tool,
        fields: filled({ ...base.fields, ...fields }),
        focus: filled({ ...(other ? {} : base.focus), ...focus }),
      },
      isNewStep,
    );
  }

  /** The next change is a step of its own. */
  endGesture() {
    this.#gesture = "";
  }

  /** @param {Example} example */
  choose({ fields, focus }) {
    /** @param {Texts} texts */
    const blank = (texts) => Object.fromEntries(Object.keys(texts).map((key) => [key, ""]));
    this.change({
      fields: { ...blank(this.state.fields), ...fields },
      focus: { ...blank(this.state.focus), ...focus },
    });
  }

  /** @param {Texts} focus */
  look(focus) {
    this.#set({ ...this.state, focus: filled({ ...this.state.focus, ...focus }) }, false);
  }

  undo() {
    const drafts = this.#steps.pop();
    if (!drafts) return;
    this.#gesture = "";
    keepDraft(drafts[0], true);
    this.#set(drafts[1], true);
  }

  /**
   * @param {State} state
   * @param {boolean} isNewEntry
   */
  #set(state, isNewEntry) {
    this.state = state;
    keepDraft(state, this.#isOwn);
    this.address.write(this.scenario, isNewEntry);
    this.#listener();
  }
}
