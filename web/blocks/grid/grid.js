// A grid 13 cells wide, of hands or cards, to pick from or paint by mouse, touch or keyboard.

import { button, fill, h, patch } from "../../dom.js";
import { say } from "../../words.js";
import { setRich, suitOf } from "../poker/cards.js";
import { drawCell, legendOf } from "./cells.js";
import { paintByPointer } from "./painting.js";

const WIDTH = 13;
const BRUSHES = [1, 0.75, 0.5, 0.25];
/** @type {Record<string, number>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -WIDTH, ArrowDown: WIDTH };

/**
 * The weights painted on one grid that it does not show yet. A second tap goes by these, or it
 * would only repeat the first. Any other input, such as Undo, makes them unreliable.
 */
const unseen = { board: /** @type {Element | null} */ (null), weights: new Map() };
for (const type of ["pointerdown", "keydown", "input", "popstate"]) {
  const forget = (/** @type {Event} */ event) => {
    const isShortcut = event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey);
    const isOnBoard = event.target instanceof Node && unseen.board?.contains(event.target);
    if (isShortcut || !isOnBoard) unseen.weights.clear();
  };
  addEventListener(type, forget, { capture: true });
}

/**
 * @param {Pick<Actions, "run">} actions
 * @returns {Widget<Grid & { label?: string }>}
 */
export function grid(actions) {
  const [title, legend, caption] = [
    h("h2", { hidden: true }),
    h("div", { class: "legend" }),
    h("p", { class: "caption" }),
  ];
  const board = h("div", { class: "board", role: "grid", onkeydown: press, onclick: tap });
  const hint = h(
    "p",
    { class: "caption touch-hint" },
    say("Tap a hand, or drag sideways to paint several."),
  );
  /** @type {HTMLElement[]} */
  let squares = [];
  /** @type {Grid} */
  let shown;
  let brush = 1;
  const brushes = brushPicker((weight) => {
    brush = weight;
  });
  /** @param {EventTarget | null} target */
  const indexOf = (target) => squares.indexOf(/** @type {HTMLElement} */ (target));

  /**
   * A stroke that starts on a cell which already has the brush's weight removes.
   * @param {number} index
   */
  function weightFrom(index) {
    const cell = shown.cells[index];
    const held = (unseen.board === board ? unseen.weights.get(index) : undefined) ?? heldBy(cell);
    return held > 0 && (!shown.weighted || Math.abs(held - brush) < 0.005) ? 0 : brush;
  }

  /**
   * @param {number[]} indexes
   * @param {number} weight
   */
  function paint(indexes, weight) {
    const cells = indexes.map((index) => shown.cells[index].key);
    if (unseen.board !== board) unseen.weights.clear();
    unseen.board = board;
    for (const index of indexes) unseen.weights.set(index, weight);
    if (shown.paint?.edit) actions.run({ edit: { ...shown.paint.edit, cells, weight } });
  }

  /** @param {number} index */
  function activate(index) {
    const { key, command, label, weight } = shown.cells[index];
    const isDead = suitOf(label) && !weight;
    if (shown.paint) paint([index], weightFrom(index));
    else if (command) actions.run(command);
    else if (shown.pick && !isDead) actions.run({ focus: { [shown.pick]: key } });
  }

  /** @param {number} index */
  function moveTo(index) {
    for (const [place, square] of squares.entries()) square.tabIndex = place === index ? 0 : -1;
    squares[index].focus({ preventScroll: false });
  }

  /** @param {PointerEvent} event */
  function tap(event) {
    const index = indexOf(event.target);
    if (painter.swallowsClick() || index < 0) return;
    moveTo(index);
    activate(index);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const index = indexOf(event.target);
    const column = index % WIDTH;
    const move = { ...MOVES, Home: -column, End: WIDTH - 1 - column }[event.key];
    if (event.key === " " || event.key === "Enter") activate(index);
    else if (move === undefined) return;
    else if (squares[index + move]) moveTo(index + move);
    event.preventDefault();
  }

  const painter = paintByPointer(board, { indexOf, weightFrom, paint });

  return {
    element: h("section", {}, title, brushes, board, legend, caption, hint),
    update(block) {
      shown = block;
      if (squares.length !== block.cells.length) squares = layOut(board, block.cells.length);
      setRich(title, block.title);
      setRich(caption, block.caption);
      brushes.hidden = !(block.paint && block.weighted);
      board.setAttribute("aria-label", block.label ?? block.title);
      board.dataset.mode = modeOf(block);
      board.classList.toggle("deck", isDeck(block));
      hint.hidden = modeOf(block) !== "paint";
      for (const [index, cell] of block.cells.entries()) {
        drawCell(squares[index], cell, block);
        if (unseen.board === board && Math.abs(unseen.weights.get(index) - heldBy(cell)) < 0.005)
          unseen.weights.delete(index);
      }
      patch(legend, ...legendOf(block));
    },
  };
}

/** @param {Cell} cell */
function heldBy({ shares, weight }) {
  return (shares[0] ?? 0) * weight;
}

/** @param {Grid} block */
function isDeck({ cells }) {
  return cells.length > 0 && suitOf(cells[0].label) !== "";
}

/**
 * Cards are chosen one at a time, so a drag across the deck does nothing.
 * @param {Grid} block
 */
function modeOf(block) {
  if (block.paint) return isDeck(block) ? "toggle" : "paint";
  return block.pick || block.cells.some(({ command }) => command) ? "pick" : "";
}

/**
 * @param {HTMLElement} board
 * @param {number} count
 */
function layOut(board, count) {
  const squares = Array.from({ length: count }, (_, index) =>
    h("div", { role: "gridcell", tabindex: index ? -1 : 0 }),
  );
  const rows = Array.from({ length: Math.ceil(count / WIDTH) }, (_, row) =>
    h("div", { role: "row" }, ...squares.slice(row * WIDTH, (row + 1) * WIDTH)),
  );
  fill(board, ...rows);
  return squares;
}

/** @param {(weight: number) => void} choose */
function brushPicker(choose) {
  const keys = BRUSHES.map((weight) => {
    const press = () => {
      for (const other of keys) other.setAttribute("aria-pressed", String(other === key));
      choose(weight);
    };
    const key = button(`${100 * weight}%`, press, {
      class: "chip",
      "aria-pressed": String(weight === 1),
    });
    return key;
  });
  return h("div", { class: "brushes", hidden: true }, h("span", {}, say("Paint with")), ...keys);
}
