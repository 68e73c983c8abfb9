// The blocks that are only text, and so are simply drawn afresh.

import { button, h, patch, swatch } from "../dom.js";
import { say } from "../words.js";
import { commandButton } from "./controls/command-button.js";
import { rich } from "./poker/cards.js";
import { copy } from "./sharing/export.js";

/**
 * @template T
 * @param {(block: T) => import("../dom.js").Child[]} contents
 * @returns {Widget<T>}
 */
export function redrawn(contents) {
  const element = h("section");
  return { element, update: (block) => patch(element, ...contents(block)) };
}

/** @returns {Widget<Headline>} */
export function headline() {
  return redrawn(({ sentence, figures }) => [
    h("p", { class: "sentence" }, ...rich(sentence)),
    figures.length > 0 && h("dl", { class: "figures" }, ...figures.map(figure)),
  ]);
}

/** @param {Figure} figure */
export function figure({ label, value, detail }) {
  const size = value.length > 11 ? "value long" : "value";
  return h(
    "div",
    {},
    h("dt", {}, ...rich(label)),
    h("dd", { class: size }, ...rich(value)),
    detail && h("dd", { class: "detail" }, ...rich(detail)),
  );
}

/**
 * @param {Actions} actions
 * @returns {Widget<Notice>}
 */
export function notice(actions) {
  const widget = redrawn((/** @type {Notice} */ { text, field, offers }) => [
    h("p", {}, ...rich(text)),
    ...offers.map((offer) => commandButton(offer, actions)),
    field &&
      button(say("Go to “{label}”", { label: actions.labelOf(field) }), () =>
        actions.goToField(field),
      ),
  ]);
  return {
    element: widget.element,
    update(block) {
      widget.element.classList.toggle("warning", block.tone === "warning");
      widget.element.classList.toggle("good", block.tone === "good");
      widget.update(block);
    },
  };
}

/** @returns {Widget<{ notes: string[] }>} */
export function notes() {
  return redrawn((block) => [
    h(
      "ul",
      { "aria-label": say("Notes") },
      ...block.notes.map((note) => h("li", {}, ...rich(note))),
    ),
  ]);
}

/** @returns {Widget<SmallPrint>} */
export function smallprint() {
  return redrawn(({ parts }) => [h("p", {}, ...rich(parts.join(" · ")))]);
}

/** @returns {Widget<Explanation>} */
export function explanation() {
  return redrawn(({ title, paragraphs }) => [
    title && h("h2", {}, ...rich(title)),
    ...paragraphs.map((part) =>
      typeof part === "string"
        ? h("p", {}, ...rich(part))
        : h("p", { class: "formula" }, ...rich(part.text)),
    ),
  ]);
}

/** @returns {Widget<Copyable>} */
export function copyable() {
  return redrawn(({ title, lines }) => [
    h(
      "div",
      { class: "title" },
      h("h2", {}, title),
      button(say("Copy"), () => copy(lines.join("\n")), { class: "link" }),
    ),
    h(
      "pre",
      { tabindex: lines.length > 20 && 0 },
      ...lines.map((line) => h("span", {}, `${line}\n`)),
    ),
  ]);
}

/** @returns {Widget<Tree>} */
export function tree() {
  return redrawn(({ title, branches, caption }) => [
    title && h("h2", {}, ...rich(title)),
    h("div", { class: "scroller", tabindex: 0 }, outline(branches)),
    caption && h("p", { class: "caption" }, ...rich(caption)),
  ]);
}

/**
 * @param {Branch[]} branches
 * @returns {HTMLElement}
 */
function outline(branches) {
  const items = branches.map(({ label, detail, colour, best, children }) => {
    const name = h(
      "span",
      { class: "name" },
      swatch(colour, "tint"),
      ...rich(label),
      best && h("span", { class: "badge" }, say("best")),
    );
    const line = h(
      "div",
      { class: best ? "branch best" : "branch" },
      name,
      h("span", { class: "detail" }, ...rich(detail)),
    );
    return h("li", {}, line, children.length > 0 && outline(children));
  });
  return h("ul", {}, ...items);
}
