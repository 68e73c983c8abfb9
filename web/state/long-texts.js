// Keys that stand for long texts, in storage and in requests to Python, so that each is copied once.

import { newKey } from "./storage.js";

const LONGEST_INLINE = 20_000;

export class LongTexts {
  /** @type {Map<string, string>} by key */
  texts = new Map();

  /**
   * @param {Texts} fields
   * @returns {{ fields: Texts, held: Texts }} the short texts, and the keys of the long ones
   */
  split(fields) {
    const entries = Object.entries(fields);
    const long = entries.filter(([, text]) => text.length > LONGEST_INLINE);
    return {
      fields: Object.fromEntries(entries.filter((entry) => !long.includes(entry))),
      held: Object.fromEntries(long.map(([name, text]) => [name, this.#keyOf(text)])),
    };
  }

  /** @param {Set<string>} keys */
  keepOnly(keys) {
    for (const key of this.texts.keys()) if (!keys.has(key)) this.texts.delete(key);
  }

  /** @param {string} text */
  #keyOf(text) {
    for (const [key, known] of this.texts) if (known === text) return key;
    const key = newKey();
    this.texts.set(key, text);
    return key;
  }
}
