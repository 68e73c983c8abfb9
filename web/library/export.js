// The library as a file: a line of JSON for each tournament, so that it can be read in parts.

import { download } from "../blocks/sharing/export.js";
import { toBase64 } from "../bytes.js";
import { readAll } from "../runtime/library.js";
import { today } from "../words.js";

const FILE_FORMAT = 1;
const TOURNAMENTS = "tournament/";
const READ_AT_ONCE = 200;
const PART_BYTES = 250_000;
const LINE_END = 10;

export async function downloadLibrary() {
  /** @type {Blob[]} */
  const parts = [];
  /** @param {Uint8Array} entry */
  const lineOf = async (entry) => {
    const tournament = await toBase64(new Blob([entry.slice()]));
    return `${JSON.stringify({ stackwise_library: FILE_FORMAT, tournament })}\n`;
  };
  for (let after = TOURNAMENTS; after; ) {
    const [keys, entries] = await readAll(TOURNAMENTS, after, READ_AT_ONCE);
    parts.push(new Blob(await Promise.all(entries.map(lineOf))));
    after = keys.at(-1) ?? "";
  }
  download(`stackwise-library-${today()}.jsonl`, new Blob(parts, { type: "application/jsonl" }));
}

/**
 * An export, cut at the ends of lines.
 * @param {Blob} file
 */
export async function partsOf(file) {
  const parts = [];
  let start = 0;
  for (let at = 0; at < file.size; at += PART_BYTES) {
    const bytes = new Uint8Array(await file.slice(at, at + PART_BYTES).arrayBuffer());
    const end = at + bytes.lastIndexOf(LINE_END) + 1;
    if (end === at) continue;
    parts.push(file.slice(start, end));
    start = end;
  }
  return start < file.size ? [...parts, file.slice(start)] : parts;
}
