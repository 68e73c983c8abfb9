// A grid 13 cells wide, of hands or cards, to pick from or paint by mouse, touch or keyboard.

import { button, fill, h, setText, swatch } from "../dom.js";
import { say } from "../words.js";
import { paintByPointer } from "./painting.js";

const WIDTH = 13;
const BRUSHES = [1, 0.75, 0.5, 0.25];
/** @type {Record<string, number>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -WIDTH, ArrowDown: WIDTH };

/**
 * @param {Pick<Actions, "run">} actions
 * @returns {Widget<Grid & { label?: string }>}
 */
export function grid(actions) {
  const [title, legend, caption] = [
    h("h2"),
    h("div", { class: "legend" }),
    h("p", { class: "caption" }),
  ];
  const board = h("div", { class: "board", role: "grid", onkeydown: press, onclick: tap });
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
    const { shares, weight } = shown.cells[index];
    const held = (shares[0] ?? 0) * weight;
    return held > 0 && (!shown.weighted || Math.abs(held - brush) < 0.005) ? 0 : brush;
  }

  /**
   * @param {number[]} indexes
   * @param {number} weight
   */
  function paint(indexes, weight) {
    const cells = indexes.map((index) => shown.cells[index].key);
    if (shown.paint?.edit) actions.run({ edit: { ...shown.paint.edit, cells, weight } });
  }

  /** @param {number} index */
  function activate(index) {
    if (shown.paint) paint([index], weightFrom(index));
    else if (shown.pick) actions.run({ focus: { [shown.pick]: shown.cells[index].key } });
  }

  /** @param {number} index */
  function moveTo(index) {
    for (const [place, square] of squares.entries()) square.tabIndex = place === index ? 0 : -1;
    squares[index].focus({ preventScroll: false });
  }

  /** @param {PointerEvent} event */
  function tap(event) {
    const index = indexOf(event.target);
    if (index < 0) return;
    moveTo(index);
    // Pointers paint by strokes; a click without one comes from a screen reader.
    if (!shown.paint || !painter.hasJustPainted()) activate(index);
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
    element: h("section", {}, title, brushes, board, legend, caption),
    update(block) {
      shown = block;
      if (squares.length !== block.cells.length) squares = layOut(board, block.cells.length);
      setText(title, block.title);
      setText(caption, block.caption);
      brushes.hidden = !(block.paint && block.weighted);
      board.setAttribute("aria-label", block.label ?? block.title);
      board.dataset.mode = block.paint ? "paint" : block.pick ? "pick" : "";
      for (const [index, cell] of block.cells.entries()) drawCell(squares[index], cell, block);
      const named = block.legend.filter(([name]) => name);
      fill(legend, ...named.map(([name, colour]) => h("span", {}, swatch(colour, "tint"), name)));
    },
  };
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

/**
 * @param {HTMLElement} square
 * @param {Cell} cell
 * @param {Grid} block
 */
function drawCell(square, { key, label, shares, weight, detail }, block) {
  let edge = 0;
  const bands = shares.map((share, index) => {
    const start = edge;
    edge += 100 * share;
    return `color-mix(in srgb, ${block.legend[index][1]} var(--tint), var(--panel)) ${start}% ${edge}%`;
  });
  square.style.backgroundImage = bands.length
    ? `linear-gradient(to right, ${bands}, transparent ${edge}%)`
    : "";
  square.style.backgroundSize = `100% ${100 * weight}%`;
  square.className = `${weight ? "" : "absent"} ${/[♥♦]$/.test(label) ? "red" : ""}`;
  square.dataset.key = key;
  square.title = detail;
  if (square.textContent !== label) square.textContent = label;
  square.setAttribute(
    "aria-label",
    detail.startsWith(label) ? detail : `${label} ${detail}`.trim(),
  );
  square.setAttribute(
    "aria-selected",
    String(block.paint ? shares[0] * weight > 0 : key === block.selected),
  );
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
