// Keeps the address bar and the browser's history in step with the scenario.

import { writeLink } from "./link.js";

// Safari allows 100 history calls in 10 seconds.
const PAUSE_MS = 150;
export const LONGEST_LINK = 1_000_000;

export class Address {
  /** @type {{ state: State, isNewEntry: boolean } | null} */
  #pending = null;
  /** @type {Promise<void> | null} */
  #paused = null;
  #writtenAt = Number.NEGATIVE_INFINITY;
  isHeld = false;
  #written = Promise.resolve();
  #visits = 0;

  /**
   * @param {State} state
   * @param {boolean} isNewEntry
   */
  write(state, isNewEntry) {
    if (isNewEntry && this.#pending) this.flush();
    this.#pending = { state, isNewEntry: isNewEntry || Boolean(this.#pending?.isNewEntry) };
    // The first change after a lull is written at once, and the rest at most once a pause.
    this.#paused ??= new Promise((resolve) => {
      const wait = this.#writtenAt + PAUSE_MS - performance.now();
      setTimeout(() => {
        this.#paused = null;
        resolve(this.flush());
      }, wait);
    });
  }

  /** Resolves once the address is up to date. */
  async flushed() {
    await (this.#pending ? this.#paused : null);
    await this.#written;
  }

  /**
   * Holds the address while a paste is being cleaned, so that no link has the raw text.
   * @param {boolean} held
   */
  hold(held) {
    this.isHeld = held;
    if (!held) this.flush();
  }

  /** The user has gone elsewhere: what was still to be written would overwrite that. */
  forget() {
    this.#pending = null;
    this.#visits++;
  }

  flush() {
    if (this.#pending && !this.isHeld) {
      const [{ state, isNewEntry }, visit] = [this.#pending, this.#visits];
      [this.#pending, this.#writtenAt] = [null, performance.now()];
      this.#written = this.#written.then(async () => {
        const link = await writeLink(state);
        if (visit !== this.#visits) return;
        go(link.length > LONGEST_LINK ? `#/${state.tool}` : link, isNewEntry);
      });
    }
    return this.#written;
  }
}

/**
 * @param {string} hash
 * @param {boolean} isNewEntry
 */
function go(hash, isNewEntry) {
  if (hash === location.hash) return;
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", hash);
  } catch {
    // Past the browser's rate or length limit. The next change tries again.
  }
}
