// Kept solutions: a cache in a database of its own, so that emptying it never touches the user's data.

import { connector } from "../connection.js";

const MOST_BYTES = 200e6;
/** The user's own data shares the site's quota, and must always find room. */
const SHARE_OF_QUOTA = 0.1;
const PATIENCE_MS = 2000;

/** @typedef {import("../idb.js").IDBPDatabase} Connection */
/** @typedef {{ key: string, size: number, time: number }} Use */

/** @type {Map<string, Uint8Array>} */
const unwritten = new Map();
let writing = Promise.resolve();
let bytesUntilTrim = 0;
let isStuck = false;

/** The uses are apart from the solutions, so that adding up their sizes does not load them. */
const connected = connector("stackwise-solutions", { solutions: {}, uses: { keyPath: "key" } });

/**
 * Storage that is blocked, damaged or silent only means that nothing is found.
 * @param {string[]} keys
 * @returns {Promise<Uint8Array[]>} empty where nothing is kept
 */
export async function lookUp(keys) {
  if (isStuck) return [];
  const reading = connected((connection) => {
    const { store } = connection.transaction("solutions");
    return Promise.all(keys.map((key) => unwritten.get(key) ?? store.get(key)));
  }).catch(() => []);
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  /** @type {unknown[] | null} */
  const found = await Promise.race([reading, timeout]);
  isStuck = !found;
  reading.then(() => {
    isStuck = false;
  });
  const solutions = (found ?? []).map((it) => (it instanceof Uint8Array ? it : new Uint8Array()));
  const used = solutions.map((it, index) => useOf(keys[index], it)).filter(({ size }) => size);
  if (used.length) inTurn((connection) => write(connection, used, []));
  return solutions;
}

/**
 * @param {string} key
 * @param {Uint8Array} solution
 * @returns {Promise<void>} once it is written, or cannot be
 */
export function keep(key, solution) {
  if (isStuck) return writing;
  unwritten.set(key, solution);
  if (unwritten.size > 1) return writing;
  return inTurn(async (connection) => {
    const most = await capacity();
    const batch = [...unwritten].filter(([, { length }]) => length < most / 4);
    unwritten.clear();
    const uses = batch.map((entry) => useOf(...entry));
    const bytes = uses.reduce((sum, { size }) => sum + size, 0);
    if (bytes >= bytesUntilTrim) {
      // A tenth is left free, so that the next writes need no count.
      await trim(connection, 0.9 * most - bytes);
      bytesUntilTrim = 0.1 * most;
    } else bytesUntilTrim -= bytes;
    await write(connection, uses, batch);
  });
}

export function forgetAll() {
  unwritten.clear();
  inTurn((connection) => trim(connection, 0));
}

/**
 * A write that fails most likely met a full disk, and then the space is better left to the user.
 * @param {(connection: Connection) => Promise<unknown>} work
 */
function inTurn(work) {
  writing = writing
    .then(() => connected(work))
    .catch(() => connected((connection) => trim(connection, 0)).finally(() => unwritten.clear()))
    .then(nothing, nothing);
  return writing;
}

function nothing() {}

async function capacity() {
  const { quota = Number.POSITIVE_INFINITY } = (await navigator.storage?.estimate?.()) ?? {};
  return Math.min(MOST_BYTES, SHARE_OF_QUOTA * quota);
}

/** @type {(key: string, solution: Uint8Array) => Use} */
const useOf = (key, { length }) => ({ key, size: length, time: Date.now() });

/**
 * @param {Connection} connection
 * @param {Use[]} uses
 * @param {[string, Uint8Array][]} solutions
 */
function write(connection, uses, solutions) {
  return change(connection, async (kept, log) => {
    await Promise.all(solutions.map(([key, solution]) => kept.put(solution, key)));
    await Promise.all(uses.map((use) => log.put(use)));
  });
}

/**
 * Removes the solutions that have gone longest unused, until the rest fit.
 * @param {Connection} connection
 * @param {number} bytes
 */
function trim(connection, bytes) {
  return change(connection, async (kept, log) => {
    /** @type {Use[]} */
    const uses = await log.getAll();
    let total = 0;
    const old = uses
      .sort((one, other) => other.time - one.time)
      .filter(({ size }) => {
        total += size;
        return total > bytes;
      });
    await Promise.all(old.flatMap(({ key }) => [kept.delete(key), log.delete(key)]));
  });
}

/**
 * @template {string} Name
 * @typedef {import("../idb.js").IDBPObjectStore<unknown, string[], Name, "readwrite">} Store
 */

/**
 * @param {Connection} connection
 * @param {(solutions: Store<"solutions">, uses: Store<"uses">) => Promise<void>} work
 */
function change(connection, work) {
  const both = connection.transaction(["solutions", "uses"], "readwrite");
  return Promise.all([work(both.objectStore("solutions"), both.objectStore("uses")), both.done]);
}
