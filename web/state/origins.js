// Where each field's text came from, and what an edit therefore does to the other fields.

import { filled, privateTexts, scenarioOf } from "./scenario.js";

/** The subject of texts that an earlier release stored. */
const UNKNOWN = "?";

/**
 * A draft that records none is an untouched example, or else all its texts count as the user's.
 * @param {Pick<Draft, "fields" | "source" | "origins">} draft
 * @returns {Origins}
 */
function originsOf({ fields, source, origins }) {
  return origins ?? (source === "example" ? allFrom("example", fields) : {});
}

/**
 * Whether a field's text is still an example's.
 * @param {Draft} draft
 * @param {string} name
 */
export function isBorrowed(draft, name) {
  return Boolean(draft.fields[name]) && originsOf(draft)[name] === "example";
}

/**
 * The fields that count, and still have an example's text.
 * @param {Tool} tool
 * @param {Draft} draft
 */
export function leftFromExample(tool, draft) {
  const scenario = scenarioOf(tool, draft.fields);
  return tool.fields.filter(
    ({ name, control }) => control !== "choice" && scenario[name] && isBorrowed(draft, name),
  );
}

/**
 * The draft after an edit. An example's text goes with the texts that it was chosen for, and
 * anyone's goes with the subject that it belonged to.
 * @param {Tool} tool
 * @param {Draft} draft
 * @param {Edit} edit
 * @returns {Draft}
 */
export function edited(tool, draft, { fields = {}, focus, pasted, subject, origin = "user" }) {
  /** @param {string} name */
  const isChanged = (name) =>
    name === `pasted ${pasted}` || (name in fields && fields[name] !== (draft.fields[name] ?? ""));
  const [texts, subjects] = [{ ...draft.fields, ...fields }, subjectsOf(tool, draft)];
  /** @type {Texts} */
  const cleared = {};
  for (const { name, chosen_for, belongs_to: owner, resets_focus } of tool.fields) {
    const isLeftOver = chosen_for.some(isChanged) && isBorrowed(draft, name);
    const isOfAnother = owner && subject && subjects[name] && subjects[name] !== subject;
    if ((isLeftOver || isOfAnother) && !(name in fields)) delete texts[name];
    if (isChanged(name)) for (const key of resets_focus ?? []) cleared[key] = "";
    if (!owner) continue;
    if (subject) subjects[owner] = subject;
    else if (owner in fields && (pasted === owner || !fields[owner])) delete subjects[owner];
    if (subject || name in fields) subjects[name] = subjects[owner];
  }
  return {
    ...draft,
    fields: filled(texts),
    focus: filled({ ...draft.focus, ...cleared, ...focus }),
    origins: { ...originsOf(draft), ...allFrom(origin, fields) },
    subjects: filled(subjects),
  };
}

/**
 * The draft after a carry-over. A text stays an example's if its namesake in the other tool was,
 * or if nothing there was the user's.
 * @param {Tool} tool
 * @param {Draft} draft
 * @param {Edit} edit
 * @param {{ tool: Tool, draft: Draft }} [from] absent for a saved scenario
 * @returns {Draft}
 */
export function carried(tool, draft, edit, from) {
  const after = edited(tool, { ...draft, focus: {} }, { ...edit, origin: "tool" });
  const { fields, focus, subjects, origins = {} } = after;
  if (from) {
    const given = Object.keys(scenarioOf(from.tool, from.draft.fields));
    const isExample = given.length > 0 && given.every((name) => isBorrowed(from.draft, name));
    for (const name of Object.keys(edit.fields ?? {})) {
      if (isExample || isBorrowed(from.draft, name)) origins[name] = "example";
    }
  }
  const isDoubtful = from?.draft.isDoubtful;
  return { fields, focus, origins, subjects, isDoubtful, source: "carried" };
}

/**
 * A link's or a saved scenario's draft, with the private texts that it cannot hold.
 * @param {Tool} tool
 * @param {Draft} draft
 * @param {Draft} lender
 * @returns {Draft}
 */
export function withPrivateTexts(tool, draft, lender) {
  const [lent, theirs] = [privateTexts(tool, lender.fields), subjectsOf(tool, lender)];
  const [origins, subjects] = [{ ...originsOf(draft) }, { ...draft.subjects }];
  for (const name of Object.keys(lent)) {
    if (!(name in draft.fields)) origins[name] = originsOf(lender)[name];
  }
  for (const { name, belongs_to: owner } of tool.fields) {
    if (!owner) continue;
    subjects[owner] = theirs[owner];
    subjects[name] ??= theirs[owner];
  }
  return { ...draft, fields: { ...lent, ...draft.fields }, origins, subjects: filled(subjects) };
}

/**
 * @param {Tool} tool
 * @param {Draft} draft
 * @returns {Texts} a copy
 */
export function subjectsOf(tool, draft) {
  if (draft.subjects) return { ...draft.subjects };
  const tied = tool.fields.flatMap(({ name, belongs_to: owner }) =>
    draft.fields[owner] && !isBorrowed(draft, owner) ? [name, owner] : [],
  );
  return Object.fromEntries(tied.map((name) => [name, UNKNOWN]));
}

/**
 * @param {TextOrigin} origin
 * @param {Texts} fields
 * @returns {Origins}
 */
function allFrom(origin, fields) {
  return Object.fromEntries(Object.keys(fields).map((name) => [name, origin]));
}
