// What an address means: the draft to show, at the start and on Back, Forward or a new link.

import { LinkError, readLink } from "./link.js";
import { exampleIn, isBorrowed, isSameLink, privateTexts } from "./scenario.js";

/**
 * @param {Tool} tool
 * @param {string} hash
 * @param {import("./address.js").Entry | null} entry
 * @param {import("./drafts.js").Pair} drafts the tool's
 * @param {number} textLimit
 * @returns {Promise<{ draft: Draft | null, problems: Problem[] }>} no draft if it holds no scenario
 */
export async function draftAt(tool, hash, entry, drafts, textLimit) {
  if (entry ? entry.isBare : !/\?./.test(hash)) return { draft: null, problems: [] };
  try {
    const { fields, focus, isDoubtful } = await readLink(hash, textLimit);
    const isKnown = (/** @type {string} */ name) => tool.fields.some((each) => each.name === name);
    const unknown = Object.keys(fields).filter((name) => !isKnown(name));
    for (const name of unknown) delete fields[name];
    const unlinked = entry ? entry.hidden : ownBookmark(tool, fields, drafts.own);
    const lent = privateTexts(tool, lenderOf(tool, fields, entry, drafts));
    const texts = { ...lent, ...unlinked, ...fields };
    const example = entry ? entry.example : exampleIn(tool, texts);
    /** @type {Draft} */
    const draft = {
      fields: texts,
      focus,
      source: entry?.source ?? (example === undefined ? "link" : "example"),
      example,
      isDoubtful: isDoubtful || entry?.isDoubtful,
      isPassing: entry?.source !== "own",
    };
    const names = unknown.join(", ").slice(0, 200);
    return { draft, problems: names ? [{ code: "unknown fields", names }] : [] };
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    return { draft: null, problems: [{ code: error.code }] };
  }
}

/**
 * A link to the user's own scenario keeps the texts of its hidden fields.
 * @param {Tool} tool
 * @param {Texts} fields
 * @param {Draft | null} own
 */
function ownBookmark(tool, fields, own) {
  return own && isSameLink(tool, fields, own.fields) ? own.fields : {};
}

/**
 * The texts from which a link takes the private ones that it cannot hold.
 * @param {Tool} tool
 * @param {Texts} fields the link's
 * @param {import("./address.js").Entry | null} entry
 * @param {import("./drafts.js").Pair} drafts
 * @returns {Texts}
 */
function lenderOf(tool, fields, entry, { own, open }) {
  const isLinked = (/** @type {{ fields: Texts }} */ other) =>
    isSameLink(tool, fields, other.fields);
  const example = tool.examples.find(isLinked);
  if (entry?.source === "example") return tool.examples[entry.example ?? 0]?.fields ?? {};
  if (open && open.source === entry?.source && isLinked(open)) return open.fields;
  if (!own) return (example ?? open ?? tool.examples[0]).fields;
  const isOwn = Object.keys(privateTexts(tool, own.fields)).some(
    (name) => !isBorrowed(tool, own, name),
  );
  return (entry || isOwn ? own : (example ?? own)).fields;
}
