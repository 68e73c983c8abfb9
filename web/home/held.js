// What is in the home page's box, kept across a reload. Files need IndexedDB, so all of it is there.

/** @typedef {{ text: string, files: File[], isSent: boolean }} Held */

const STORE = "held";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openStore() {
  if (!database) {
    const request = indexedDB.open(`stackwise home ${new URL(".", location.href).pathname}`, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = outcomeOf(request);
  }
  return (await database).transaction(STORE, "readwrite").objectStore(STORE);
}

/** @returns {Promise<Held | undefined>} */
export function recallHeld() {
  return openStore()
    .then((store) => outcomeOf(store.get(0)))
    .catch(() => undefined);
}

/**
 * @param {Held} held
 * @returns {Promise<boolean>} whether it was saved
 */
export async function rememberHeld(held) {
  try {
    const store = await openStore();
    store.put(held, 0);
    return await new Promise((resolve) => {
      store.transaction.oncomplete = () => resolve(true);
      store.transaction.onabort = () => resolve(false);
    });
  } catch {
    return false;
  }
}
