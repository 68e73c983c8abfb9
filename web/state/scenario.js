// Which of a tool's field texts make up its scenario. pyapp/core/inputs.py has the same rules.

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
  return field.when.every((condition) => {
    const other = /** @type {Field} */ (tool.fields.find(({ name }) => name === condition.field));
    const text = (applies(tool, other, texts) && texts[other.name]?.trim()) || other.default;
    return condition.values.includes(fold(text)) !== condition.unless;
  });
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
 * @param {Tool} tool
 * @param {Texts} some
 * @param {Texts} others
 */
export function isSameScenario(tool, some, others) {
  const [first, second] = [scenarioOf(tool, some), scenarioOf(tool, others)];
  return tool.fields.every(({ name }) => first[name] === second[name]);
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
