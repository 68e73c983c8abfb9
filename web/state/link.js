// Links: `#/tool?field=text&_focus=text`, or `#/tool?z=…` when long. pyapp/app/links.py reads them too.

import { fromBase64, toBase64 } from "../bytes.js";
import { say } from "../words.js";

const LONGEST_READABLE = 1800;

export class LinkError extends Error {}

/**
 * @param {State} state
 * @returns {Promise<string>} the part from `#` on
 */
export async function writeLink({ tool, fields, focus }) {
  const looks = Object.entries(focus).map(([key, text]) => [`_${key}`, text]);
  const query = queryOf([...Object.entries(fields), ...looks]);
  if (!query) return `#/${tool}`;
  if (location.origin.length + location.pathname.length + query.length <= LONGEST_READABLE) {
    return `#/${tool}?${query}`;
  }
  const packed = new Blob([query]).stream().pipeThrough(new CompressionStream("deflate"));
  const text = await toBase64(await new Response(packed).blob());
  return `#/${tool}?z=${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} hash */
export function toolOf(hash) {
  return /^#\/([^?/]*)/.exec(hash)?.[1] ?? "";
}

/**
 * @param {string} hash
 * @param {number} textLimit the most bytes in one field
 * @returns {Promise<State>}
 */
export async function readLink(hash, textLimit) {
  const { z, ...plain } = entriesOf(hash.includes("?") ? hash.slice(hash.indexOf("?") + 1) : "");
  // Room for one full field with every byte escaped. Python checks each field's own limit.
  const packed = z === undefined ? {} : entriesOf(await unpacked(z, 4 * textLimit));
  const entries = Object.entries({ ...packed, ...plain });
  const looks = entries.filter(([key]) => key.startsWith("_"));
  return {
    tool: toolOf(hash),
    fields: Object.fromEntries(entries.filter(([key]) => !key.startsWith("_"))),
    focus: Object.fromEntries(looks.map(([key, text]) => [key.slice(1), text])),
  };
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
  if (/%[\da-f]$/i.test(query)) throw cut();
  try {
    // A `%` on its own is a percent sign, as typed by hand; half of a character is damage.
    decodeURIComponent(query.replace(/%(?![\da-f]{2})/gi, "%25"));
  } catch {
    throw cut();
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
    if (size <= limit) throw cut();
    throw new LinkError(say("This link unpacks to more than the limit of 8 MB a field."));
  }
}

function cut() {
  return new LinkError(
    say("This link is cut short or damaged. Ask for it again, and copy all of it."),
  );
}
