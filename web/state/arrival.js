// What an address means: the draft to show, at the start and on Back, Forward or a new link.

import { LinkError, readLink } from "./link.js";
import { exampleIn, isSameLink, privateTexts } from "./scenario.js";

/**
 * @param {Tool} tool
 * @param {string} hash
 * @param {import("./address.js").Entry | null} entry
 * @param {Draft} usual the user's own draft, or else what the tool shows, for its private texts
 * @param {number} textLimit
 * @returns {Promise<{ draft: Draft | null, problems: Problem[] }>} no draft if it holds no scenario
 */
export async function draftAt(tool, hash, entry, usual, textLimit) {
  if (entry ? entry.isBare : !/\?./.test(hash)) return { draft: null, problems: [] };
  try {
    const { fields, focus, isDoubtful } = await readLink(hash, textLimit);
    const isKnown = (/** @type {string} */ name) => tool.fields.some((each) => each.name === name);
    const unknown = Object.keys(fields).filter((name) => !isKnown(name));
    for (const name of unknown) delete fields[name];
    const lender = (entry?.source === "example" && tool.examples[entry.example ?? 0]) || usual;
    const texts = { ...privateTexts(tool, lender.fields), ...entry?.hidden, ...fields };
    const example = entry ? entry.example : exampleIn(tool, texts);
    // The user's own link, from a bookmark perhaps, keeps the texts of the hidden fields.
    const isUsual = !entry && isSameLink(tool, fields, usual.fields);
    /** @type {Draft} */
    const draft = {
      fields: isUsual ? { ...usual.fields, ...fields } : texts,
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
