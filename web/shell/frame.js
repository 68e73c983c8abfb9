// What surrounds the form and the results: the navigation, the heading and the examples.

import { button, byId, fill, h, setText } from "../dom.js";
import { isSameScenario } from "../state/scenario.js";
import { say } from "../words.js";
import { drawNavigation } from "./navigation.js";

const LONGEST_PRINTED = 600;

/**
 * @param {Tool[]} tools
 * @param {Tool} current
 * @param {(example: Example) => void} choose
 */
export function drawFrame(tools, current, choose) {
  drawNavigation(tools, current);
  byId("question").textContent = current.question;
  const examples = current.examples.map((example) =>
    button(example.title, () => choose(example), { class: "chip" }),
  );
  fill(byId("examples"), h("span", {}, say("Examples")), ...examples);
  byId("examples").setAttribute("aria-label", say("Examples"));
}

/**
 * While the scenario is one of the examples, marks it and tells its story.
 * @param {Tool} tool
 * @param {Texts} texts
 */
export function markExample(tool, texts) {
  const current = tool.examples.findIndex(({ fields }) => isSameScenario(tool, fields, texts));
  for (const [index, chip] of byId("examples").querySelectorAll("button").entries()) {
    chip.setAttribute("aria-pressed", String(index === current));
  }
  setText(byId("about"), tool.examples[current]?.about);
}

/**
 * On paper the form is left out, and its short texts make a line above the answer.
 * @param {Tool} tool
 * @param {Texts} scenario
 */
export function describeForPrint(tool, scenario) {
  const parts = tool.fields
    .filter(({ name }) => scenario[name]?.length <= LONGEST_PRINTED)
    .map(
      ({ name, label, choices }) =>
        `${label}: ${new Map(choices).get(scenario[name]) ?? scenario[name].replaceAll("\n", "; ")}`,
    );
  byId("printed").textContent = parts.join(" · ");
}
