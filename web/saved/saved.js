// Saved prize structures and scenarios, the presets, and what picking one does.

import { Collection } from "../state/collections.js";
import { isBorrowed } from "../state/origins.js";
import { heirOf, inherited } from "../state/retired.js";
import { applies, filled, textsOf } from "../state/scenario.js";
import { say } from "../words.js";
import { BEYOND_ONE_TABLE, PRIZE_VALUES, PRIZES, PRIZES_TO_FIT, SHARES } from "./names.js";

/** @typedef {{ name: string, tool: string, fields: Texts, focus: Texts }} Saved prizes have no tool */

/** @type {Collection<Saved>} */
export const SAVED = new Collection("saved", 1, ({ name, tool, fields, focus }) =>
  typeof name === "string" && typeof tool === "string"
    ? { name, tool: heirOf(tool), fields: inherited(tool, filled(fields)), focus: filled(focus) }
    : null,
);

/** @returns {[string, string][]} each one's name and prizes */
export function presets() {
  return [
    [say("Spin: winner takes all"), "100%"],
    [say("Spin with a large multiplier"), "80% 12% 8%"],
    [say("Six-seat sit-and-go"), "65% 35%"],
    [say("Nine-seat sit-and-go"), "50% 30% 20%"],
    [say("Double or nothing, ten seats"), "20% x 5"],
  ];
}

/**
 * @param {Tool} tool
 * @returns {Field | undefined}
 */
export function prizesField(tool) {
  return tool.fields.find(({ name }) => name === PRIZES || name === SHARES);
}

/**
 * @param {Tool} tool
 * @param {Texts} scenario
 * @returns {Texts | null} its prize structure, if it has one
 */
export function prizesIn(tool, scenario) {
  const prizes = scenario[PRIZES] ?? scenario[PRIZES_TO_FIT] ?? scenario[SHARES];
  const values = textsOf(tool, scenario, ({ name }) => PRIZE_VALUES.includes(name));
  return prizes ? { [PRIZES]: prizes, ...values } : null;
}

/**
 * The texts that put a prize structure in a tool, and turn on whatever choice it needs to count.
 * @param {Tool} tool
 * @param {Draft} draft
 * @param {Texts} prizes
 * @param {boolean} isPreset a preset is one table, and keeps the user's own pool
 * @returns {Texts}
 */
export function withPrizes(tool, draft, prizes, isPreset) {
  const field = /** @type {Field} */ (prizesField(tool));
  const texts = { [field.name]: prizes[PRIZES] ?? "" };
  if (!applies(tool, field, draft.fields)) {
    for (const { field: name, values, unless } of field.when) texts[name] = unless ? "" : values[0];
  }
  if (field.name !== PRIZES) return { ...texts, ticket: prizes.ticket ?? "" };
  for (const { name } of tool.fields) {
    const isValue = PRIZE_VALUES.includes(name);
    const isExamples = isBorrowed(draft, name);
    if (isValue && (!isPreset || isExamples)) texts[name] = prizes[name] ?? "";
    else if (BEYOND_ONE_TABLE.includes(name) && (isPreset || isExamples)) texts[name] = "";
  }
  return texts;
}
