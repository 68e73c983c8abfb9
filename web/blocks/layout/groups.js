// Blocks that lay out other blocks: a titled group, and a solver's one-screen workspace.

import { h } from "../../dom.js";
import { setRich } from "../poker/cards.js";

const PARTS = /** @type {const} */ (["path", "scene", "grid", "detail"]);

/**
 * @param {Actions} _actions
 * @param {ListMaker} listIn
 * @returns {Container<Group>}
 */
export function group(_actions, listIn) {
  const [title, members] = [h("h2"), h("div", { class: "blocks" })];
  const list = listIn(members);
  return {
    element: h("section", {}, title, members),
    update(block) {
      setRich(title, block.title);
      members.classList.toggle("side-by-side", block.side_by_side);
      list.draw(block.blocks, block.isPartial);
    },
    remove: () => list.draw([]),
  };
}

/**
 * @param {Actions} _actions
 * @param {ListMaker} listIn
 * @returns {Container<WorkspaceBlock>}
 */
export function workspace(_actions, listIn) {
  const parts = PARTS.map((part) => h("div", { class: "blocks", "data-part": part }));
  const lists = parts.map(listIn);
  const element = h("section", {}, ...parts);
  return {
    element,
    update(block) {
      element.classList.toggle("two-sided", block.grid.length > 0);
      for (const [index, part] of PARTS.entries()) lists[index].draw(block[part], block.isPartial);
    },
    remove() {
      for (const list of lists) list.draw([]);
    },
  };
}
