// Links: `#/tool?field=text&_focus=text`, or `#/tool?z=…` when long. pyapp/app/links.py reads them too.
// A plain query starts with `_crc`, a checksum of the rest, so that a cut cannot remove the check.

import { fromBase64 } from "../bytes.js";
import { heirOf, inherited } from "./retired.js";

const LONGEST_READABLE = 1800;
const BYTES_AT_ONCE = 8192;
const CUT = "cut";

export class LinkError extends Error {
  /** @param {"cut" | "too large"} code */
  constructor(code) {
    super(code);
    this.code = code;
  }
}

/**
 * @param {State & { isDoubtful?: boolean }} state what came from a cut link still fails its checksum
 * @param {string} page the page's address, which counts towards the length
 * @returns {string | Promise<string>} the part from `#` on. Only packing takes time
 */
export function writeLink({ tool, fields, focus, isDoubtful }, page) {
  const looks = Object.entries(focus).map(([key, text]) => [`_${key}`, text]);
  const entries = [...Object.entries(fields), ...looks];
  const query = queryOf(entries);
  if (!query) return `#/${tool}`;
  if (page.split("#")[0].length + query.length <= LONGEST_READABLE) {
    return `#/${tool}?_crc=${isDoubtful ? CUT : checksum(entries)}&${query}`;
  }
  return packed(query).then((text) => `#/${tool}?${isDoubtful ? `_crc=${CUT}&` : ""}z=${text}`);
}

/** @param {string} hash */
export function toolOf(hash) {
  return heirOf(routeOf(hash));
}

/** @param {string} hash */
export function routeOf(hash) {
  return /^#\/([^?/]*)/.exec(hash)?.[1] ?? "";
}

/**
 * @param {string} hash
 * @param {number} textLimit the most bytes in one field
 * @returns {Promise<State & { isDoubtful: boolean }>} doubtful if it fails its checksum
 */
export async function readLink(hash, textLimit) {
  const { z, _crc, ...plain } = entriesOf(
    hash.includes("?") ? hash.slice(hash.indexOf("?") + 1) : "",
  );
  // Room for one full field with every byte escaped. Python checks each field's own limit.
  const inner = z === undefined ? {} : entriesOf(await unpacked(z, 4 * textLimit));
  const entries = Object.entries({ ...inner, ...plain });
  const looks = entries.filter(([key]) => key.startsWith("_"));
  const fields = Object.fromEntries(entries.filter(([key]) => !key.startsWith("_")));
  return {
    tool: toolOf(hash),
    fields: inherited(routeOf(hash), fields),
    focus: Object.fromEntries(looks.map(([key, text]) => [key.slice(1), text])),
    isDoubtful: _crc !== undefined && _crc !== checksum(Object.entries(plain)),
  };
}

/**
 * The CRC-32 of the decoded entries, which a chat app's own escaping does not change.
 * @param {string[][]} entries
 */
function checksum(entries) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(entries.map((entry) => entry.join("=")).join("\n"))) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

/** @param {string} query */
async function packed(query) {
  const stream = new Blob([query]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let binary = "";
  for (let start = 0; start < bytes.length; start += BYTES_AT_ONCE) {
    binary += String.fromCharCode(...bytes.subarray(start, start + BYTES_AT_ONCE));
  }
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Commas, colons and slashes stay readable, except at the end, where chat apps take any
 * punctuation for part of the sentence.
 * @param {string[][]} entries
 */
function queryOf(entries) {
  return String(new URLSearchParams(entries))
    .replace(/%(2C|3A|2F)/g, decodeURIComponent)
    .replace(/[,:.*+]$/, (mark) => `%${mark.replace("+", " ").charCodeAt(0).toString(16)}`);
}

/**
 * @param {string} query
 * @returns {Texts}
 */
function entriesOf(query) {
  if (/%[\da-f]$/i.test(query)) throw new LinkError("cut");
  try {
    // A `%` on its own is a percent sign, as typed by hand; half of a character is damage.
    decodeURIComponent(query.replace(/%(?![\da-f]{2})/gi, "%25"));
  } catch {
    throw new LinkError("cut");
  }
  return Object.fromEntries(new URLSearchParams(query));
}

/**
 * @param {string} text
 * @param {number} limit
 */
async function unpacked(text, limit) {
  let size = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > limit) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const bytes = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(stream.pipeThrough(counter)).text();
  } catch {
    throw new LinkError(size > limit ? "too large" : "cut");
  }
}
