// Tools that are gone, and where their stored scenarios open now. pyapp/app/links.py has the same.

/** @type {Map<string, { heir: string, defaults: Texts }>} */
export const RETIRED = new Map([
  [
    "river",
    { heir: "postflop", defaults: { oop_raises: "none", ip_raises: "none", accuracy: "0.1%" } },
  ],
]);

/** @param {string} tool */
export function heirOf(tool) {
  return RETIRED.get(tool)?.heir ?? tool;
}

/**
 * A retired tool's defaults are written out, so that the heir's own cannot change the result.
 * @param {string} tool
 * @param {Texts} fields
 * @returns {Texts}
 */
export function inherited(tool, fields) {
  const defaults = Object.entries(RETIRED.get(tool)?.defaults ?? {});
  return { ...fields, ...Object.fromEntries(defaults.filter(([name]) => !fields[name]?.trim())) };
}
