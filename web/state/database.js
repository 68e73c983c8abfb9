// IndexedDB, for what web storage cannot hold: long texts, collections and the home page's files.

import { WebStorage } from "./storage.js";

const VERSION = 1;

/** @typedef {"texts" | "records" | "inbox"} Shelf */

export class Database {
  /** @type {Promise<IDBDatabase> | null} */
  #opened = null;
  #name;

  /** @param {string} folder the site's */
  constructor(folder) {
    this.#name = `stackwise:${folder}`;
  }

  /**
   * @param {Shelf} shelf
   * @param {IDBValidKey} key
   * @returns {Promise<unknown>}
   */
  async get(shelf, key) {
    return (await this.#transact(shelf, "readonly", (store) => store.get(key))).result;
  }

  /**
   * @param {Shelf} shelf
   * @param {IDBKeyRange} [keys]
   * @returns {Promise<unknown[]>}
   */
  async getAll(shelf, keys) {
    return (await this.#transact(shelf, "readonly", (store) => store.getAll(keys))).result;
  }

  /**
   * Reads and replaces values in one transaction, so that no other tab can come between.
   * @template T
   * @param {Shelf} shelf
   * @param {[IDBValidKey, (old: T | undefined) => T | undefined][]} changes undefined deletes
   */
  async update(shelf, changes) {
    await this.#transact(shelf, "readwrite", (store) => {
      for (const [key, change] of changes) {
        const reading = store.get(key);
        reading.onsuccess = () => {
          const value = change(reading.result);
          if (value === undefined) store.delete(key);
          else if (value !== reading.result) store.put(value, key);
        };
      }
    });
  }

  /**
   * Stores the texts that are wanted and not there yet, and deletes those that are not wanted.
   * @param {Map<string, string>} texts by key
   * @param {() => Set<string>} wanted asked at the last moment, since other tabs save too
   */
  async keepTexts(texts, wanted) {
    await this.#transact("texts", "readwrite", (store) => {
      const listing = store.getAllKeys();
      listing.onsuccess = () => {
        const [present, keys] = [listing.result.map(String), wanted()];
        for (const key of present) if (!keys.has(key)) store.delete(key);
        for (const [key, text] of texts) {
          if (keys.has(key) && !present.includes(key)) store.put(text, key);
        }
      };
    });
  }

  /**
   * @template T
   * @param {Shelf} shelf
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => T} use
   * @returns {Promise<T>} once the transaction is complete
   */
  async #transact(shelf, mode, use) {
    try {
      this.#opened ??= this.#open();
      const transaction = (await this.#opened).transaction(shelf, mode);
      const outcome = use(transaction.objectStore(shelf));
      return await new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(outcome);
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      // The browser may have closed the connection. The next use makes a new one.
      this.#opened = null;
      throw error;
    }
  }

  /** @returns {Promise<IDBDatabase>} */
  #open() {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open(this.#name, VERSION);
      opening.onupgradeneeded = () => {
        for (const shelf of ["texts", "records", "inbox"]) opening.result.createObjectStore(shelf);
      };
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        opening.result.onversionchange = () => opening.result.close();
        resolve(opening.result);
      };
    });
  }
}

export const database = new Database(new WebStorage(window).folder);
