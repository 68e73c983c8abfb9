// Draws a list of blocks, updating each in place so that focus, scrolling and drags survive.

import { h, setText } from "../dom.js";
import { buttons } from "./buttons.js";
import { chart } from "./chart.js";
import { grid } from "./grid.js";
import { slider } from "./slider.js";
import { table } from "./table.js";
import { copyable, explanation, headline, notes, notice, tree } from "./text.js";

/** @type {Record<string, (actions: Actions) => Widget<never>>} */
const RENDERERS = {
  buttons,
  chart,
  copyable,
  explanation,
  grid,
  group,
  headline,
  notes,
  notice,
  slider,
  table,
  tree,
};

export class BlockList {
  /** @type {Map<string, { widget: Widget<never>, drawn: string }>} */
  #entries = new Map();
  #container;
  #actions;

  /**
   * @param {HTMLElement} container
   * @param {Actions} actions
   */
  constructor(container, actions) {
    this.#container = container;
    this.#actions = actions;
  }

  /**
   * @param {Block[]} blocks
   * @param {boolean} [isPartial] blocks still to come keep their place, so that the page does not jump
   */
  draw(blocks, isPartial = false) {
    const keyed = withKeys(blocks.filter(({ kind }) => kind in RENDERERS));
    for (const [key, { widget }] of this.#entries) {
      widget.element.inert = !keyed.has(key);
      if (keyed.has(key) || (isPartial && !key.startsWith("not"))) continue;
      widget.remove?.();
      widget.element.remove();
      this.#entries.delete(key);
    }
    let next = this.#container.firstElementChild;
    for (const [key, block] of keyed) {
      const entry = this.#entries.get(key) ?? this.#add(key, block);
      const { element } = entry.widget;
      while (next instanceof HTMLElement && next.inert) next = next.nextElementSibling;
      if (next === element) next = element.nextElementSibling;
      else this.#container.insertBefore(element, next);
      const latest = block.kind === "group" ? { ...block, isPartial } : block;
      const drawn = JSON.stringify(latest);
      if (drawn !== entry.drawn) entry.widget.update(/** @type {never} */ (latest));
      entry.drawn = drawn;
    }
  }

  /**
   * @param {string} key
   * @param {Block} block
   */
  #add(key, block) {
    const entry = { widget: RENDERERS[block.kind](this.#actions), drawn: "" };
    entry.widget.element.classList.add("block", block.kind);
    if (block.id) entry.widget.element.dataset.block = block.id;
    this.#entries.set(key, entry);
    return entry;
  }
}

/** @param {Block[]} blocks */
function withKeys(blocks) {
  /** @type {Map<string, Block>} */
  const keyed = new Map();
  for (const block of blocks) {
    let key = `${block.kind} ${block.id ?? ""}`;
    while (keyed.has(key)) key += "+";
    keyed.set(key, block);
  }
  return keyed;
}

/**
 * @param {Actions} actions
 * @returns {Widget<Group & { isPartial: boolean }>}
 */
function group(actions) {
  const [title, members] = [h("h2"), h("div", { class: "blocks" })];
  const list = new BlockList(members, actions);
  return {
    element: h("section", {}, title, members),
    update(block) {
      setText(title, block.title);
      members.classList.toggle("side-by-side", block.side_by_side);
      list.draw(block.blocks, block.isPartial);
    },
    remove: () => list.draw([]),
  };
}
