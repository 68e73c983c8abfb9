// What surrounds the form and the results: the navigation, the heading and the examples.

import { button, byId, fill, h, setText } from "../dom.js";
import { leftFromExample } from "../state/origins.js";
import { exampleIn } from "../state/scenario.js";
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
  byId("examples").scrollLeft = 0;
  byId("examples").setAttribute("aria-label", say("Examples"));
}

/**
 * While the scenario is one of the examples, marks it and tells its story. After that, says which
 * of its texts still shape the answer.
 * @param {Tool} tool
 * @param {Draft} draft
 * @param {(field: string) => void} goTo
 */
export function markExample(tool, draft, goTo) {
  const current = exampleIn(tool, draft.fields);
  for (const [index, chip] of byId("examples").querySelectorAll("button").entries()) {
    chip.setAttribute("aria-pressed", String(index === current));
  }
  const [about, left] = [byId("about"), current === undefined ? leftFromExample(tool, draft) : []];
  about.classList.toggle("borrowed", left.length > 0);
  if (!left.length) return setText(about, tool.examples[current ?? -1]?.about);
  const links = left.map(({ name, label }) => button(label, () => goTo(name), { class: "link" }));
  fill(about, h("span", {}, say("Still from the example:")), ...links);
  about.hidden = false;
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
