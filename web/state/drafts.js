// Each tool's latest input, so that switching tools or reloading loses nothing.

import { filled } from "./scenario.js";
import { recall, remember } from "./storage.js";

const PAUSE_MS = 300;

/** @type {Map<string, State>} */
const drafts = new Map();
/** @type {Map<string, boolean>} tools still to be stored, and whether beyond this tab */
const unsaved = new Map();
let timer = 0;

/**
 * The tool's latest input, or else its first example.
 * @param {Tool} tool
 * @returns {State}
 */
export function draftOf(tool) {
  const stored = /** @type {Partial<State> | null} */ (recall(`draft:${tool.name}`));
  const { fields, focus } = drafts.get(tool.name) ?? (stored?.fields ? stored : tool.examples[0]);
  return { tool: tool.name, fields: filled(fields), focus: filled(focus) };
}

/**
 * @param {State} state
 * @param {boolean} isOwn a link that was merely opened does not replace the user's own lasting draft
 */
export function keepDraft(state, isOwn) {
  if (!isOwn) store();
  drafts.set(state.tool, state);
  unsaved.set(state.tool, isOwn);
  clearTimeout(timer);
  timer = setTimeout(store, PAUSE_MS);
}

function store() {
  for (const [tool, isOwn] of unsaved) remember(`draft:${tool}`, drafts.get(tool), isOwn);
  unsaved.clear();
}

addEventListener("pagehide", store);
addEventListener("visibilitychange", store);
