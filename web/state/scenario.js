// A tool's field texts: which make up its scenario and its link.
// pyapp/core/inputs.py has the same rules for when a field applies.

// A history entry has little room.
const LONGEST_HIDDEN = 50_000;
const LONGEST_IN_LINE = 30;

/**
 * A keyword as it is compared.
 * @param {string} text
 */
export function fold(text) {
  return text.trim().slice(0, 40).normalize("NFKC").toLowerCase().replace(/[\s-]/g, "");
}

/**
 * @param {Tool} tool
 * @param {Field} field
 * @param {Texts} texts
 * @returns {boolean}
 */
export function applies(tool, field, texts) {
  /** @type {(condition: When) => boolean} */
  const holds = ({ field: name, values, unless, otherwise }) => {
    const other = /** @type {Field} */ (tool.fields.find((each) => each.name === name));
    const text = (applies(tool, other, texts) && texts[name]?.trim()) || other.default;
    return values.includes(fold(text)) !== unless || Boolean(otherwise && holds(otherwise));
  };
  return field.when.every(holds);
}

/**
 * The texts that count: those filled in and shown, in the form's order.
 * @param {Tool} tool
 * @param {Texts} texts
 * @returns {Texts}
 */
export function scenarioOf(tool, texts) {
  const used = tool.fields.filter(
    (field) => texts[field.name]?.trim() && applies(tool, field, texts),
  );
  return Object.fromEntries(used.map(({ name }) => [name, texts[name]]));
}

/**
 * The scenario in one line, with the start of each text.
 * @param {Tool} tool
 * @param {Texts} texts
 */
export function lineOf(tool, texts) {
  const scenario = scenarioOf(tool, texts);
  const parts = tool.fields
    .filter(({ name }) => scenario[name])
    .map(({ name, label, choices }) => {
      const text = new Map(choices).get(scenario[name]) ?? scenario[name];
      const start = text
        .slice(0, LONGEST_IN_LINE)
        .trim()
        .replace(/\s*\n\s*/g, ", ");
      return `${label} ${start}${text.length > LONGEST_IN_LINE ? "…" : ""}`;
    });
  return parts.join(" · ");
}

/**
 * The scenario less its private texts.
 * @param {Tool} tool
 * @param {Texts} texts
 */
export function linkedTexts(tool, texts) {
  return textsOf(tool, scenarioOf(tool, texts), (field) => !field.private);
}

/**
 * @param {Tool} tool
 * @param {Texts} texts
 */
export function privateTexts(tool, texts) {
  return textsOf(tool, texts, (field) => field.private);
}

/**
 * The texts that a link leaves out because they do not count at present.
 * @param {Tool} tool
 * @param {Texts} texts
 */
export function hiddenTexts(tool, texts) {
  const scenario = scenarioOf(tool, texts);
  return textsOf(
    tool,
    texts,
    (field) => !field.private && !scenario[field.name] && texts[field.name].length < LONGEST_HIDDEN,
  );
}

/**
 * @param {Tool} tool
 * @param {Texts} texts
 * @param {(field: Field) => boolean} isWanted asked only of the fields that have a text
 * @returns {Texts}
 */
export function textsOf(tool, texts, isWanted) {
  const fields = tool.fields.filter((field) => texts[field.name] && isWanted(field));
  return Object.fromEntries(fields.map(({ name }) => [name, texts[name]]));
}

/**
 * @param {Texts} some
 * @param {Texts} others
 */
export function isSameTexts(some, others) {
  return Object.keys({ ...some, ...others }).every((name) => some[name] === others[name]);
}

/**
 * @param {Tool} tool
 * @param {Texts} some
 * @param {Texts} others
 */
export function isSameScenario(tool, some, others) {
  return isSameTexts(scenarioOf(tool, some), scenarioOf(tool, others));
}

/**
 * @param {Tool} tool
 * @param {Texts} some
 * @param {Texts} others
 */
export function isSameLink(tool, some, others) {
  return isSameTexts(linkedTexts(tool, some), linkedTexts(tool, others));
}

/**
 * @param {Tool} tool
 * @param {Texts} texts
 * @returns {number | undefined} the index of the example that has this scenario
 */
export function exampleIn(tool, texts) {
  const index = tool.examples.findIndex(({ fields }) => isSameScenario(tool, fields, texts));
  return index < 0 ? undefined : index;
}

/**
 * @param {Tool} tool
 * @param {number} example
 * @returns {Draft}
 */
export function exampleDraft(tool, example) {
  const { fields, focus } = tool.examples[example];
  return { fields: filled(fields), focus: filled(focus), source: "example", example };
}

/**
 * Keeps the entries that hold text.
 * @param {unknown} texts
 * @returns {Texts}
 */
export function filled(texts) {
  const entries = Object.entries(texts ?? {});
  return Object.fromEntries(entries.filter(([, text]) => text && typeof text === "string"));
}
