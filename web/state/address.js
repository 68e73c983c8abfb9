// Keeps the address bar and the browser's history in step with the scenario.

import { writeLink } from "./link.js";
import { heirOf } from "./retired.js";
import { newKey } from "./storage.js";

export const LONGEST_LINK = 1_000_000;

// Safari may allow only 100 history calls in 30 seconds. After a burst, calls slow down to fit.
const WINDOW_MS = 31_000;
const BURST = 40;
const QUICK_MS = 150;
const SLOW_MS = 600;
const MOST_CALLS = 98;

/**
 * What a history entry knows besides its link.
 * @typedef {Partial<Draft> & { id?: string, hidden?: Texts, isBare?: boolean }} Entry
 */
/** @typedef {{ id?: string, tool: string, addresses?: string[] }} Place */
/** @typedef {{ link: State | string, entry: Entry, isNewEntry: boolean }} Writing */

export class Address {
  /** Hears when the address has caught up. */
  onWritten = () => {};
  /** @type {Writing[]} */
  #queue = [];
  /** @type {number[]} when the recent history calls were made */
  #calls = [];
  /** @type {Set<string>} the marks of the addresses that have stood since the last arrival */
  #addresses = new Set();
  #isPacking = false;
  #timer = 0;
  #browser;
  #storage;

  /**
   * @param {Browser} browser
   * @param {import("./storage.js").WebStorage} storage
   */
  constructor(browser, storage) {
    this.#browser = browser;
    this.#storage = storage;
  }

  get hash() {
    return this.#browser.location.hash;
  }

  /** @returns {Entry | null} null unless the user has been at this entry before */
  get entry() {
    return this.#browser.history.state;
  }

  get isBehind() {
    return this.#queue.length > 0;
  }

  /** After a reload, the tool that was open. The address may not have caught up with it. */
  get toolBeforeReload() {
    const place = /** @type {Place | null} */ (this.#storage.read("sessionStorage", "place"));
    if (!place) return null;
    // A reload returns to the address at which it began. If the page wrote another meanwhile,
    // Chromium also drops the entry's state, so only the address can tell that it was ours.
    const [load] = this.#browser.performance.getEntriesByType("navigation");
    const isReload = /** @type {PerformanceNavigationTiming} */ (load)?.type === "reload";
    const isOurs = isReload && place.addresses?.includes(markOf(this.hash));
    return isOurs || (place.id && place.id === this.entry?.id) ? heirOf(place.tool) : null;
  }

  /** @param {string} tool the open one, as the page closes */
  leave(tool) {
    const place = { id: this.entry?.id, tool, addresses: [...this.#addresses].slice(-BURST) };
    this.#storage.write("sessionStorage", "place", place);
  }

  /**
   * @param {State | string} link a scenario, or the address as it is to stand
   * @param {Entry} entry
   * @param {boolean} isNewEntry
   */
  write(link, entry, isNewEntry) {
    this.#addresses.add(markOf(this.hash));
    // A backlog keeps only the last change of each entry, and only the last few entries.
    const replaced = isNewEntry && this.#queue.length < 4 ? undefined : this.#queue.pop();
    this.#queue.push({ link, entry, isNewEntry: replaced?.isNewEntry ?? isNewEntry });
    this.#schedule();
  }

  /** The user has gone elsewhere: what was still to be written would overwrite that. */
  forget() {
    this.#queue = [];
    this.#addresses.clear();
  }

  /** Writes at once what can be, before a click leaves this entry. */
  flush() {
    while (this.#queue.length && !this.#isPacking && this.#recentCalls() < MOST_CALLS) {
      if (!this.#writeNext()) break;
    }
  }

  #recentCalls() {
    const now = this.#browser.performance.now();
    this.#calls = this.#calls.filter((time) => time > now - WINDOW_MS);
    return this.#calls.length;
  }

  #schedule() {
    this.#browser.clearTimeout(this.#timer);
    if (this.#isPacking) return;
    if (!this.#queue.length) return this.onWritten();
    const count = this.#recentCalls();
    const [first, last] = [this.#calls[0], this.#calls.at(-1) ?? Number.NEGATIVE_INFINITY];
    const due =
      count >= MOST_CALLS ? first + WINDOW_MS : last + (count < BURST ? QUICK_MS : SLOW_MS);
    const wait = Math.max(0, due - this.#browser.performance.now());
    this.#timer = this.#browser.setTimeout(() => this.#writeNext(), wait);
  }

  /** @returns {boolean} whether it was written without a wait */
  #writeNext() {
    const writing = this.#queue[0];
    if (!writing) return false;
    const { link } = writing;
    const hash = typeof link === "string" ? link : writeLink(link, this.#browser.location.href);
    if (typeof hash === "string") return this.#go(writing, hash);
    this.#isPacking = true;
    hash.then((packed) => {
      this.#isPacking = false;
      if (this.#queue[0] !== writing) return this.#schedule();
      const isBare = packed.length > LONGEST_LINK;
      this.#go({ ...writing, entry: { ...writing.entry, isBare } }, isBare ? bare(packed) : packed);
    });
    return false;
  }

  /**
   * @param {Writing} writing
   * @param {string} hash
   */
  #go({ entry, isNewEntry }, hash) {
    const { history, location, performance } = this.#browser;
    const method = isNewEntry && hash !== this.hash ? "pushState" : "replaceState";
    this.#queue.shift();
    this.#calls.push(performance.now());
    this.#addresses.delete(markOf(hash));
    this.#addresses.add(markOf(hash));
    try {
      history[method]({ ...entry, id: newKey() }, "", location.href.split("#")[0] + hash);
    } catch {
      // Past some other limit of the browser's. The draft is kept, and the next change tries again.
    }
    this.#schedule();
    return true;
  }
}

/**
 * Short, yet it tells links apart: a plain one starts with its checksum, and a packed one ends so.
 * @param {string} hash
 */
function markOf(hash) {
  return hash.length > 80 ? hash.slice(0, 40) + hash.slice(-40) : hash;
}

/** @param {string} hash */
function bare(hash) {
  return hash.split("?")[0];
}
