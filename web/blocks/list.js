// Draws a list of blocks, updating each in place so that focus, scrolling and drags survive.

import { chart } from "./charts/chart.js";
import { buttons } from "./controls/buttons.js";
import { slider } from "./controls/slider.js";
import { grid } from "./grid/grid.js";
import { group, workspace } from "./layout/groups.js";
import { tabs } from "./layout/tabs.js";
import { cardrow } from "./poker/cards.js";
import { pokertable } from "./poker/table.js";
import { quizprogress } from "./quiz/progress.js";
import { quiz } from "./quiz/quiz.js";
import { poster } from "./sharing/poster.js";
import { heattable } from "./tables/heat-table.js";
import { table } from "./tables/table.js";
import { copyable, explanation, headline, notes, notice, smallprint, tree } from "./text.js";

/** @type {Record<string, (actions: Actions, listIn: ListMaker) => Widget<never>>} */
const RENDERERS = {
  buttons,
  cardrow,
  chart,
  copyable,
  explanation,
  grid,
  group,
  headline,
  heattable,
  notes,
  notice,
  pokertable,
  poster,
  quiz,
  quizprogress,
  slider,
  smallprint,
  table,
  tabs,
  tree,
  workspace,
};
const CONTAINERS = ["group", "tabs", "workspace"];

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
    const keyed = withKeys(blocks);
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
      const latest = CONTAINERS.includes(block.kind) ? { ...block, isPartial } : block;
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
    /** @type {ListMaker} */
    const listIn = (container) => new BlockList(container, this.#actions);
    const entry = { widget: RENDERERS[kindOf(block)](this.#actions, listIn), drawn: "" };
    entry.widget.element.classList.add("block", kindOf(block));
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
    let key = `${kindOf(block)} ${block.id ?? ""}`;
    while (keyed.has(key)) key += "+";
    keyed.set(key, block);
  }
  return keyed;
}

/**
 * A small heat map is easier to read as a table with coloured cells.
 * @param {Block} block
 */
function kindOf({ kind, figure }) {
  return kind === "chart" && figure.data[0]?.meta?.as_table ? "heattable" : kind;
}
