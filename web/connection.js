// The one way into IndexedDB, for the page and its workers.

import { openDB } from "./idb.js";

/** @typedef {import("./idb.js").IDBPDatabase} Connection */

/**
 * One of the site's databases, as a function that runs work on a connection of its own. A browser
 * may close one that is kept, as Safari does with a page in the background.
 * @param {string} name the site's folder is added to it, since other sites may share the origin
 * @param {Record<string, IDBObjectStoreParameters>} stores
 * @returns {<T>(work: (connection: Connection) => Promise<T>) => Promise<T>}
 */
export function connector(name, stores) {
  return async (work) => {
    const connection = await openDB(`${name}:${new URL("../..", import.meta.url).pathname}`, 1, {
      upgrade(created) {
        for (const store of Object.entries(stores)) created.createObjectStore(...store);
      },
    });
    return work(connection).finally(() => connection.close());
  };
}
