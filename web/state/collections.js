// Lasting records apart from the drafts and from Undo, and the file that takes them to another device.
//
// Each record is stored and changed on its own, so two tabs never overwrite each other's. Every
// collection is in the export, whether or not its module has been loaded.

import { database } from "./database.js";

const FILE_FORMAT = 1;
const LARGEST_FILE = 100 * 2 ** 20;

/** @typedef {{ collection: string, id: string, version: number, time: number, value: unknown }} Kept */

/**
 * Its methods reject if the browser's storage is full or blocked.
 * @template T
 */
export class Collection {
  #name;
  #version;
  #read;

  /**
   * @param {string} name
   * @param {number} version of the values that are written now
   * @param {(value: Spec, version: number) => T | null} read checks a value, which may come from
   *   anyone's file, and brings an older one up to date. Null leaves it out
   */
  constructor(name, version, read) {
    this.#name = name;
    this.#version = version;
    this.#read = read;
  }

  /** @returns {Promise<{ id: string, time: number, value: T }[]>} the latest first */
  async all() {
    const keys = IDBKeyRange.bound([this.#name], [this.#name, []]);
    const records = /** @type {Kept[]} */ (await database.getAll("records", keys));
    return records
      .flatMap((record) => {
        const value = this.#valueOf(record);
        return value === null ? [] : [{ id: record.id, time: record.time, value }];
      })
      .sort((first, second) => second.time - first.time);
  }

  /**
   * Changes one record with no other tab coming between the reading and the writing.
   * @param {string} id from `newKey`, unless every tab and device means the same record by it
   * @param {(old: T | null) => T | null} change null deletes it
   */
  update(id, change) {
    const [collection, version] = [this.#name, this.#version];
    /** @param {Kept | undefined} old */
    const replace = (old) => {
      const value = change(old ? this.#valueOf(old) : null);
      return value === null ? undefined : { collection, id, version, time: Date.now(), value };
    };
    return database.update("records", [[[collection, id], replace]]);
  }

  /** @param {Kept} record one from a later version is kept and exported, but not shown */
  #valueOf({ value, version }) {
    return value && version <= this.#version ? this.#read(value, version) : null;
  }
}

export class ImportError extends Error {
  /** @param {"foreign" | "newer" | "too large"} code */
  constructor(code) {
    super(code);
    this.code = code;
  }
}

export async function exportCollections() {
  const file = { stackwise: FILE_FORMAT, records: await database.getAll("records") };
  return new Blob([JSON.stringify(file, null, 1)], { type: "application/json" });
}

/**
 * Whether a file begins as an export does.
 * @param {Blob} file
 */
export async function isExport(file) {
  const start = await file
    .slice(0, 100)
    .text()
    .catch(() => "");
  return /^\s*\{\s*"stackwise"\s*:/.test(start);
}

/**
 * Adds a file's records. Of two with the same id the later stays, so importing twice is harmless.
 * @param {Blob} file
 * @returns {Promise<{ added: number, damaged: number }>}
 */
export async function importCollections(file) {
  if (file.size > LARGEST_FILE) throw new ImportError("too large");
  const contents = await new Response(file).json().catch(() => null);
  if (contents?.stackwise > FILE_FORMAT) throw new ImportError("newer");
  if (!contents?.stackwise || !Array.isArray(contents.records)) throw new ImportError("foreign");
  /** @type {Kept[]} */
  const records = contents.records.filter(isRecord);
  let added = 0;
  await database.update(
    "records",
    records.map((record) => [
      [record.collection, record.id],
      (/** @type {Kept | undefined} */ old) => {
        if (old && old.time >= record.time) return old;
        added++;
        return record;
      },
    ]),
  );
  return { added, damaged: contents.records.length - records.length };
}

/** @param {Partial<Kept> | null} record */
function isRecord(record) {
  const { collection, id, version, time } = record ?? {};
  const hasKey = typeof collection === "string" && typeof id === "string";
  return hasKey && Number.isFinite(version) && Number.isFinite(time);
}
