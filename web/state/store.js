// The page's one store: the open tool, the user's input and Python's work. It never touches the DOM.

import { Address } from "./address.js";
import { draftAt } from "./arrival.js";
import { Drafts } from "./drafts.js";
import { routeOf, toolOf } from "./link.js";
import { carried, edited, isBorrowed, subjectsOf, withPrivateTexts } from "./origins.js";
import {
  exampleDraft,
  hiddenTexts,
  isSameTexts,
  linkedTexts,
  privateTexts,
  scenarioOf,
} from "./scenario.js";
import { WebStorage } from "./storage.js";
import { Steps } from "./undo.js";

/** @typedef {import("./drafts.js").Pair} Pair */

export class Store {
  /** @type {Tool | null} null on the home page */
  tool = null;
  /** @type {Problem[]} what was wrong with the link that was opened */
  problems = [];
  /** @type {Work} */
  work = {
    loading: { fraction: 0 },
    failure: null,
    update: null,
    isEditing: false,
    isOpening: false,
    lookUp: null,
  };
  /** Hears when the tool or its input has changed. */
  onInput = () => {};
  /** Hears when the status may have changed. */
  onStatus = () => {};
  /** @type {Map<string, Steps>} */
  #steps = new Map();
  /** @type {{ tool: Tool | null, resolve: (isFound: boolean) => void }[]} */
  #awaitingResult = [];
  /** Whether this visit goes on from before a reload. */
  isResumed = false;
  #arrivals = 0;
  /** Whether the next change belongs to the present history entry. */
  #isEntryOpen = false;
  #tools;
  #textLimit;
  #browser;

  /**
   * @param {Tool[]} tools in any language
   * @param {number} textLimit
   * @param {Browser} browser
   * @param {ConstructorParameters<typeof Drafts>[3]} database
   */
  constructor(tools, textLimit, browser, database) {
    const storage = new WebStorage(browser);
    this.#tools = tools;
    this.#textLimit = textLimit;
    this.#browser = browser;
    this.drafts = new Drafts(tools, browser, storage, database);
    this.address = new Address(browser, storage);
    this.address.onWritten = () => this.onStatus();
  }

  /** @returns {Draft} what is shown */
  get draft() {
    return this.tool ? this.#draftOf(this.tool) : { fields: {}, focus: {}, source: "example" };
  }

  /** @returns {State} the draft less the texts of hidden fields: what is solved */
  get scenario() {
    const { tool, draft } = this;
    const fields = tool ? scenarioOf(tool, draft.fields) : {};
    return { tool: tool?.name ?? "", fields, focus: draft.focus };
  }

  /** @returns {State & { isDoubtful?: boolean }} the scenario less its private texts: what is shared */
  get link() {
    const { tool, scenario } = this;
    const fields = tool ? linkedTexts(tool, scenario.fields) : {};
    return { ...scenario, fields, isDoubtful: this.draft.isDoubtful };
  }

  /** Whether the user has an input of their own here, and something else is shown. */
  get isAwayFromOwn() {
    const { own, open } = this.#pair;
    return Boolean(own && open);
  }

  get steps() {
    const name = this.tool?.name ?? "";
    if (!this.#steps.has(name)) this.#steps.set(name, new Steps());
    return /** @type {Steps} */ (this.#steps.get(name));
  }

  /** @returns {Status} */
  get status() {
    const { failure, loading, update, isEditing, lookUp } = this.work;
    // Only an edit needs Python then.
    if (lookUp === "shown" && !isEditing) return this.address.isBehind ? "linking" : "done";
    if (lookUp === "fetching" && !isEditing) return "fetching";
    if (failure) return "failed";
    if (loading) return "loading";
    if (!this.tool) return "done";
    if (isEditing || !update || update.state === "working") return "working";
    return this.address.isBehind ? "linking" : update.state;
  }

  /** @param {Partial<Work>} news */
  report(news) {
    this.work = { ...this.work, ...news };
    const { update, failure } = news;
    if (failure || update?.view || (update && update.state !== "working")) {
      for (const { resolve } of this.#awaitingResult.splice(0)) resolve(Boolean(update?.view));
    }
    this.onStatus();
  }

  /** @returns {Promise<boolean>} once Python has a result for the present input, or will have none */
  result() {
    const { update, failure } = this.work;
    if (failure || (update && update.state !== "working")) return Promise.resolve(!!update?.view);
    return new Promise((resolve) => this.#awaitingResult.push({ tool: this.tool, resolve }));
  }

  async start() {
    await this.drafts.load();
    const reloaded = this.address.toolBeforeReload;
    if (reloaded === null) return this.arrive();
    [this.tool, this.isResumed] = [this.#named(reloaded), true];
    this.#publish(reloaded !== toolOf(this.address.hash));
    this.address.flush();
  }

  /** Stores everything now, as the page is hidden or closed. */
  leave() {
    // Before the first arrival, what the last page left still holds.
    if (this.#arrivals) this.address.leave(this.tool?.name ?? "");
    return this.drafts.leave();
  }

  /** Opens whatever the address names. */
  async arrive() {
    const { hash, entry } = this.address;
    const [tool, arrival] = [this.#named(toolOf(hash)), ++this.#arrivals];
    this.address.forget();
    const steps = this.#steps.get(tool?.name ?? "")?.done.map(({ drafts }) => drafts) ?? [];
    const pairs = [this.drafts.of(tool?.name ?? ""), ...steps.reverse()];
    const { draft, problems } = tool
      ? await draftAt(tool, hash, entry, pairs, this.#textLimit)
      : { draft: null, problems: /** @type {Problem[]} */ ([]) };
    if (arrival !== this.#arrivals) return;
    if (!tool && toolOf(hash)) {
      problems.push({ code: "unknown tool", names: toolOf(hash).slice(0, 40) });
    }
    // Back passes through a tool's older inputs on its way out, and that is no choice of them.
    const { open } = this.#pair;
    if (entry && open && tool !== this.tool) this.#open({ ...open, isPassing: true });
    this.#enter(tool ?? (problems.length ? this.#tools[0] : null), draft);
    [this.problems, this.#isEntryOpen] = [problems, false];
    this.address.forget();
    // A bad link stays in the address bar as it came, where it can be mended.
    if (!problems.length)
      this.#writeAddress(false, draft && routeOf(hash) === tool?.name ? hash : undefined);
    this.#announce();
  }

  /**
   * Opens a tool for a paste or a file. That shares its history entry, so one Back undoes both.
   * @param {string} name
   */
  go(name) {
    this.#isEntryOpen = false;
    this.#enter(this.#named(name), null);
    this.#publish(true);
    this.#isEntryOpen = true;
  }

  /**
   * An edit by the user, which makes the draft their own. With a `tool` it is a carry-over,
   * which leaves their own input there alone.
   * @param {Edit} change
   * @param {string} [gesture] changes in a row with the same gesture are one step
   */
  change(change, gesture = "") {
    const [from, target] = [this.tool, this.#named(change.tool ?? "")];
    if (!from) return;
    if (target) {
      const source = target === from ? undefined : { tool: from, draft: this.draft };
      this.tool = target;
      return this.show(carried(target, this.draft, change, source), from.name);
    }
    const draft = edited(from, this.draft, change);
    const isClaimed = Object.keys(change.fields ?? {}).some((name) => isBorrowed(this.draft, name));
    if (!isClaimed && isSameTexts(draft.fields, this.draft.fields)) {
      return this.#amend(draft, isQuizOpened(this.draft, draft));
    }
    // Only Python can tell which subject a typed name stands for.
    const naming = from.fields
      .filter(({ name, names_subject }) => names_subject && name in (change.fields ?? {}))
      .map(({ name }) => name);
    const isNewStep = this.#step(gesture);
    this.#own(change.subject ? draft : withUnread(draft, naming));
    this.#publish(isNewStep);
  }

  /**
   * A paste's raw text is kept at once, and stays out of the address until Python has read it.
   * @param {string} name
   * @param {string} text the field's whole text
   */
  paste(name, text) {
    if (!this.tool) return;
    const fields = { [name]: text };
    const draft = edited(this.tool, this.draft, { fields, pasted: name, origin: "paste" });
    this.#step("");
    this.#own(withUnread(draft, [name]));
    this.#publish(true);
  }

  /**
   * What Python made of a paste. It belongs to the paste's own step.
   * @param {string} name
   * @param {Edit} change
   */
  finishPaste(name, change) {
    if (!this.tool) return;
    const draft = edited(this.tool, this.draft, { ...change, origin: "paste" });
    this.#amend({ ...draft, unread: draft.unread?.filter((other) => other !== name) });
  }

  /**
   * A file is on its way into a field, so what is typed meanwhile is not about the text there now.
   * @param {string} name
   */
  awaitFile(name) {
    if (!this.tool) return;
    const { [name]: subject, ...subjects } = subjectsOf(this.tool, this.draft);
    if (subject) this.#amend({ ...this.draft, subjects });
  }

  /**
   * Stop writes the trials or accuracy reached. That does not make a link or example the user's.
   * @param {Texts} fields
   */
  finishEarly(fields) {
    this.#step("", false);
    this.#amend({ ...this.draft, fields: { ...this.draft.fields, ...fields } }, true);
  }

  /**
   * @param {Texts} focus
   * @param {boolean} [isJump] it takes the user elsewhere on the page, so Back should return
   */
  look(focus, isJump = false) {
    if (!this.tool) return;
    const draft = edited(this.tool, this.draft, { focus });
    this.#amend(draft, isJump || isQuizOpened(this.draft, draft));
  }

  /** @param {number} index */
  chooseExample(index) {
    if (this.tool) this.show(exampleDraft(this.tool, index));
  }

  /**
   * @param {string} name a tool
   * @param {Texts} fields
   * @param {Texts} focus
   */
  openSaved(name, fields, focus) {
    const from = this.tool;
    this.tool = this.#named(name);
    if (!this.tool) return;
    const lender = this.#pair.own ?? this.draft;
    this.show(withPrivateTexts(this.tool, { fields, focus, source: "saved" }, lender), from?.name);
  }

  /**
   * Shows a draft in place of the user's own, as a step.
   * @param {Draft | null} draft null returns to their own
   * @param {string} [from] the tool that Undo returns to
   */
  show(draft, from) {
    this.#step("", false, from);
    this.#open(draft);
    this.#publish(true);
  }

  /** @param {"undo" | "redo"} way */
  retrace(way) {
    const step = this.steps.take(way, this.#pair);
    if (!step || !this.tool) return;
    this.drafts.set(this.tool.name, step.drafts, true);
    if (step.from && way === "undo") this.tool = this.#named(step.from);
    this.#publish(true);
  }

  /** @returns {Pair} */
  get #pair() {
    return this.drafts.of(this.tool?.name ?? "");
  }

  /** @param {string} name */
  #named(name) {
    return this.#tools.find((tool) => tool.name === name) ?? null;
  }

  /** @param {Tool} tool */
  #draftOf(tool) {
    const { own, open } = this.drafts.of(tool.name);
    return open ?? own ?? exampleDraft(tool, 0);
  }

  /**
   * @param {Tool | null} tool
   * @param {Draft | null} draft without one, a draft that was only passed through gives way
   */
  #enter(tool, draft) {
    this.tool = tool;
    const [before, { own, open }] = [this.draft, this.#pair];
    if (draft) this.#open(draft);
    else if (own && open?.isPassing) this.#open(null);
    if (!isSameTexts(before.fields, this.draft.fields)) this.#steps.delete(tool?.name ?? "");
  }

  /** @param {Draft | null} draft */
  #open(draft) {
    const { own } = this.#pair;
    const isOwn = own && draft && !draft.isDoubtful && isSameTexts(own.fields, draft.fields);
    const pair = isOwn ? { own: { ...own, focus: draft.focus }, open: null } : { own, open: draft };
    const isRestored = pair.open?.source === "own" && !pair.open.isPassing;
    if (this.tool) this.drafts.set(this.tool.name, pair, isRestored);
  }

  /** @param {Draft} draft */
  #own({ fields, focus, origins, subjects, unread }) {
    const [tool, { own, open }] = [/** @type {Tool} */ (this.tool), this.#pair];
    if (own && open) this.drafts.displace(tool.name, own);
    // Clearing one's private text removes it from the device. Clearing an example's does not.
    for (const [name, text] of Object.entries(privateTexts(tool, own?.fields ?? {}))) {
      if (!fields[name] && this.draft.fields[name] === text) this.drafts.erase(tool.name, name);
    }
    /** @type {Draft} */
    const draft = { fields, focus, origins, subjects, unread, source: "own", time: Date.now() };
    this.drafts.set(tool.name, { own: draft, open: null }, true);
  }

  /**
   * Replaces the draft that is shown, whoever's it is.
   * @param {Draft} draft
   */
  #amend(draft, isNewEntry = false) {
    const { own, open } = this.#pair;
    const isOwn = Boolean(own && !open);
    const isEdit = isOwn && !isSameTexts(draft.fields, this.draft.fields);
    const pair = isOwn ? { own: draft, open } : { own, open: draft };
    if (this.tool) this.drafts.set(this.tool.name, pair, isEdit);
    this.#publish(isNewEntry);
  }

  /**
   * @param {string} gesture
   * @param {boolean} [isEdit]
   * @param {string} [from]
   */
  #step(gesture, isEdit = true, from = undefined) {
    const step = { drafts: this.#pair, gesture, isEdit, from };
    return this.steps.add(step, this.#browser.performance.now());
  }

  /** @param {boolean} isNewEntry */
  #publish(isNewEntry) {
    this.problems = [];
    this.#arrivals++;
    this.#writeAddress(isNewEntry && !this.#isEntryOpen);
    this.#isEntryOpen = false;
    this.#announce();
  }

  /**
   * @param {boolean} isNewEntry
   * @param {string} [hash] to keep, in place of the scenario's own link
   */
  #writeAddress(isNewEntry, hash) {
    const { tool, draft, address } = this;
    if (!tool) return address.write(isNewEntry ? "#/" : address.hash, {}, isNewEntry);
    if (draft.unread?.length) return address.write(`#/${tool.name}`, { isBare: true }, isNewEntry);
    const { source, example, origins, subjects, isDoubtful } = draft;
    const hidden = hiddenTexts(tool, draft.fields);
    const entry = { source, example, origins, subjects, isDoubtful, hidden };
    address.write(hash ?? this.link, entry, isNewEntry);
  }

  #announce() {
    // A file that the last scenario lacked is no trouble of this one.
    const failure = this.work.failure?.extra ? null : this.work.failure;
    this.work = { ...this.work, update: null, failure };
    if (this.#awaitingResult.some(({ tool }) => tool !== this.tool)) {
      for (const { resolve } of this.#awaitingResult.splice(0)) resolve(false);
    }
    this.onInput();
    this.onStatus();
  }
}

/**
 * @param {Draft} draft
 * @param {string[]} names
 * @returns {Draft}
 */
function withUnread(draft, names) {
  return { ...draft, unread: [...new Set([...(draft.unread ?? []), ...names])] };
}

/**
 * A quiz takes the whole view, so Back should be a way out of it.
 * @param {Draft} before
 * @param {Draft} after
 */
function isQuizOpened(before, after) {
  return Boolean(after.focus.quiz) && !before.focus.quiz;
}
