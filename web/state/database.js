// IndexedDB, for what web storage cannot hold: long texts, collections and the home page's files.

import { connector } from "../connection.js";

const connected = connector("stackwise", { texts: {}, records: {}, inbox: {} });

/** @typedef {"texts" | "records" | "inbox"} Shelf */

export const database = {
  /** @type {(shelf: Shelf, key: IDBValidKey) => Promise<unknown>} */
  get: (shelf, key) => connected((connection) => connection.get(shelf, key)),

  /** @type {(shelf: Shelf, keys?: IDBKeyRange) => Promise<unknown[]>} */
  getAll: (shelf, keys) => connected((connection) => connection.getAll(shelf, keys)),

  /**
   * Reads and replaces values in one transaction, so that no other tab can come between.
   * @template T
   * @param {Shelf} shelf
   * @param {[IDBValidKey, (old: T | undefined) => T | undefined][]} changes undefined deletes
   */
  update: (shelf, changes) =>
    connected((connection) => {
      const { store, done } = connection.transaction(shelf, "readwrite");
      const writes = changes.map(async ([key, change]) => {
        const old = await store.get(key);
        const value = change(old);
        if (value !== old) await (value === undefined ? store.delete(key) : store.put(value, key));
      });
      return Promise.all([...writes, done]);
    }),

  /**
   * Stores the texts that are wanted and not there yet, and deletes those that are not wanted.
   * @param {Map<string, string>} texts by key
   * @param {() => Set<string>} wanted asked at the last moment, since other tabs save too
   * @returns {Promise<unknown>}
   */
  keepTexts: (texts, wanted) =>
    connected(async (connection) => {
      const { store, done } = connection.transaction("texts", "readwrite");
      const present = (await store.getAllKeys()).map(String);
      const keys = wanted();
      const added = [...texts].filter(([key]) => keys.has(key) && !present.includes(key));
      return Promise.all([
        ...present.filter((key) => !keys.has(key)).map((key) => store.delete(key)),
        ...added.map(([key, text]) => store.put(text, key)),
        done,
      ]);
    }),
};
