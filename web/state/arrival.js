// What an address means: the draft to show, at the start and on Back, Forward or a new link.

import { LinkError, readLink } from "./link.js";
import { isBorrowed, withPrivateTexts } from "./origins.js";
import { exampleDraft, isSameLink, privateTexts } from "./scenario.js";

/** @typedef {import("./address.js").Entry} Entry */
/** @typedef {import("./drafts.js").Pair} Pair */

/**
 * @param {Tool} tool
 * @param {string} hash
 * @param {Entry | null} entry
 * @param {Pair[]} pairs the tool's drafts, and then those that Undo holds
 * @param {number} textLimit
 * @returns {Promise<{ draft: Draft | null, problems: Problem[] }>} no draft if it holds no scenario
 */
export async function draftAt(tool, hash, entry, pairs, textLimit) {
  if (entry ? entry.isBare : !/\?./.test(hash)) return { draft: null, problems: [] };
  try {
    const { fields, focus, isDoubtful } = await readLink(hash, textLimit);
    const isKnown = (/** @type {string} */ name) => tool.fields.some((each) => each.name === name);
    const unknown = Object.keys(fields).filter((name) => !isKnown(name));
    for (const name of unknown) delete fields[name];
    const known = entry ?? recognised(tool, fields, pairs[0].own);
    /** @type {Draft} */
    const linked = {
      fields: { ...known.hidden, ...fields },
      focus,
      source: known.source ?? "link",
      example: known.example,
      origins: known.origins,
      subjects: known.subjects,
      isDoubtful: isDoubtful || known.isDoubtful,
      isPassing: entry?.source !== "own",
    };
    const lender = lenderOf(tool, linked, entry, pairs);
    // A reload has lost the hands that this entry's prizes were for, so the user's own draft shows.
    if (!lender) return { draft: null, problems: [] };
    const draft = withPrivateTexts(tool, linked, lender);
    const names = unknown.join(", ").slice(0, 200);
    return { draft, problems: names ? [{ code: "unknown fields", names }] : [] };
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    return { draft: null, problems: [{ code: error.code }] };
  }
}

/**
 * What is known of a link that is the user's own scenario, or a whole example.
 * @param {Tool} tool
 * @param {Texts} fields
 * @param {Draft | null} own
 * @returns {Entry}
 */
function recognised(tool, fields, own) {
  if (own && isSameLink(tool, fields, own.fields)) {
    return { hidden: own.fields, origins: own.origins, subjects: own.subjects };
  }
  const example = tool.examples.findIndex((each) => isSameLink(tool, fields, each.fields));
  return example < 0 || (own && hasPrivateInput(tool, own)) ? {} : { source: "example", example };
}

/**
 * The draft from which a link takes the private texts that it cannot hold.
 * @param {Tool} tool
 * @param {Draft} linked
 * @param {Entry | null} entry
 * @param {Pair[]} pairs
 * @returns {Draft | null | undefined}
 */
function lenderOf(tool, linked, entry, pairs) {
  const { own, open } = pairs[0];
  if (linked.source === "example") {
    return exampleDraft(tool, tool.examples[linked.example ?? 0] ? (linked.example ?? 0) : 0);
  }
  const isOpen =
    open?.source === entry?.source && isSameLink(tool, linked.fields, open?.fields ?? {});
  const usual = (isOpen && open) || own || open || exampleDraft(tool, 0);
  // Back must not put one tournament's prizes beside a later one's hands.
  const names = tool.fields.filter((field) => field.private).map(({ name }) => name);
  const subjects = (/** @type {Draft} */ draft) =>
    names.map((name) => draft.subjects?.[name]).join("");
  if (!subjects(linked) || !subjects(usual)) return usual;
  const drafts = [usual, ...pairs.flatMap((pair) => [pair.own, pair.open])];
  return drafts.find((draft) => draft && subjects(draft) === subjects(linked));
}

/**
 * @param {Tool} tool
 * @param {Draft} draft
 */
function hasPrivateInput(tool, draft) {
  return Object.keys(privateTexts(tool, draft.fields)).some((name) => !isBorrowed(draft, name));
}
