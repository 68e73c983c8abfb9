// The user's library: bytes by key, in a database of its own, which nothing ever evicts.
// Python decides what the entries mean; see pyapp/app/librarian.py.

import { connector } from "../connection.js";

const STORE = "entries";
const MOST_PARCELS_AT_ONCE = 500;
const connected = connector("stackwise-library", { [STORE]: {} });

/** @typedef {import("../idb.js").IDBPDatabase} Connection */
/** @typedef {[key: string, length: number][]} Lengths */

/** Counts writes and deliveries, so that Python can tell when what it has read is out of date. */
export let changes = 0;
/** @type {(Parcel & { number: number })[]} */
let parcels = [];
let received = 0;
/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/**
 * In the order of asking.
 * @template T
 * @param {(connection: Connection) => Promise<T>} work
 */
function inTurn(work) {
  const done = turn.then(() => connected(work));
  turn = done.catch(() => {});
  return done;
}

/**
 * @param {Spec} request
 * @param {Uint8Array} data
 * @returns {Promise<Uint8Array[]>} JSON, and then the contents that it lists
 */
export async function serve(request, data) {
  /** @type {(told: unknown, contents?: Uint8Array[]) => Uint8Array[]} */
  const answer = (told, contents = []) => [
    new TextEncoder().encode(JSON.stringify(told)),
    ...contents,
  ];
  if (request.type === "write") return answer(await write(request.expected, request.entries, data));
  if (request.type === "take") return answer(...(await take(request)));
  return answer(...(await (request.prefix ? readAll(request.prefix) : read(request.keys))));
}

/** @param {Parcel[]} more */
export function receive(more) {
  changes++;
  for (const parcel of more) parcels.push({ ...parcel, number: ++received });
}

export function clear() {
  [changes, parcels] = [changes + 1, []];
  return inTurn((connection) => connection.clear(STORE));
}

export function isEmpty() {
  return inTurn(async (connection) => !(await connection.count(STORE)));
}

/**
 * @param {string} prefix
 * @param {string} [after] the last key that has been read
 * @param {number} [count]
 * @returns {Promise<[string[], Uint8Array[]]>}
 */
export function readAll(prefix, after = prefix, count = undefined) {
  const range = IDBKeyRange.bound(after, `${prefix}\uffff`, true);
  return inTurn(async (connection) => {
    const { store } = connection.transaction(STORE);
    const found = await Promise.all([store.getAllKeys(range, count), store.getAll(range, count)]);
    return [found[0].map(String), found[1]];
  });
}

/**
 * @param {string[]} keys
 * @returns {Promise<[string[], Uint8Array[]]>}
 */
function read(keys) {
  return inTurn(async (connection) => {
    const { store } = connection.transaction(STORE);
    const values = await Promise.all(keys.map((key) => store.get(key)));
    return [keys.filter((_, index) => values[index]), values.filter(Boolean)];
  });
}

/**
 * @param {Lengths} expected
 * @param {Lengths} entries
 * @param {Uint8Array} data the values of both, end to end
 * @returns {Promise<boolean>} false if an entry is no longer what was expected
 */
function write(expected, entries, data) {
  changes++;
  let end = 0;
  // Copies, since a view would be stored with the whole of its buffer.
  const [old, fresh] = [expected, entries].map((lengths) =>
    lengths.map(([key, length]) => {
      end += length;
      return { key, value: data.slice(end - length, end) };
    }),
  );
  return inTurn(async (connection) => {
    const { store, done } = connection.transaction(STORE, "readwrite");
    const change = async () => {
      const present = await Promise.all(old.map(({ key }) => store.get(key)));
      if (old.some(({ value }, at) => indexedDB.cmp(value, present[at] ?? new Uint8Array())))
        return false;
      await Promise.all(
        fresh.map(({ key, value }) => (value.length ? store.put(value, key) : store.delete(key))),
      );
      return true;
    };
    return (await Promise.all([change(), done]))[0];
  });
}

/**
 * Reads only a batch of the files, so that memory does not grow with the folder.
 * @param {Spec} request `Take` in pyapp/core/requests.py
 * @returns {Promise<[unknown, Uint8Array[]]>}
 */
async function take({ done, batch, largest }) {
  parcels = parcels.filter(({ number }) => number > done);
  let size = 0;
  const next = parcels.filter(({ blob }, index) => {
    size += blob.size;
    return !index || (size <= batch && index < MOST_PARCELS_AT_ONCE);
  });
  const told = {
    parcels: next.map(({ blob, ...rest }) => ({ ...rest, size: blob.size })),
    last: received,
    count: parcels.length,
    size,
  };
  const contents = next.map(({ blob }) =>
    (blob.size > largest ? new Blob() : blob).arrayBuffer().catch(() => new ArrayBuffer(0)),
  );
  return [told, (await Promise.all(contents)).map((buffer) => new Uint8Array(buffer))];
}
