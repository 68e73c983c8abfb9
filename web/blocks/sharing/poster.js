// A sheet to post. On its own, on a stage, it fills the screen or one printed page.

import { button, h, patch } from "../../dom.js";
import { say } from "../../words.js";
import { lettersIn } from "../layout/measure.js";
import { copy } from "./export.js";

/** The list's width over its height: on a phone, on paper and on a television. */
const SHAPES = { tall: 0.6, page: 1, wide: 2.6 };
const MOST_COLUMNS = 8;
/** In ems: a row's height, a figure's width, and the gaps within and beside a row. */
const [ROW, LETTER, GAPS] = [1.7, 0.62, 2.6];

/** @returns {Widget<Poster>} */
export function poster() {
  const preview = h("div", { class: "sheet" });
  const sheet = h("div", { class: "sheet" });
  const close = button(say("Close"), leave, { class: "leave" });
  const screen = h("div", { class: "screen", onfullscreenchange: follow }, sheet, close);
  const stage = h("dialog", { class: "stage", onclose: leave }, screen);
  /** @type {Poster} */
  let shown;

  function enlarge() {
    document.body.append(stage);
    stage.showModal();
    // An iPhone has no full screen for a page; there the dialog fills the window.
    screen.requestFullscreen?.().catch(() => {});
  }

  function follow() {
    if (!document.fullscreenElement) leave();
  }

  function leave() {
    if (document.fullscreenElement === screen) document.exitFullscreen();
    stage.close();
    stage.remove();
  }

  // Phones go on printing after `afterprint`, so the stage stays, unseen, until the next input.
  function printAlone() {
    document.body.append(stage);
    const done = new AbortController();
    const end = () => {
      done.abort();
      stage.remove();
    };
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, end, { capture: true, signal: done.signal });
    print();
  }

  const keys = h(
    "div",
    { class: "row poster-keys" },
    button(say("Print"), printAlone),
    button(say("Full screen"), enlarge),
    button(say("Copy as text"), () => copy(asText(shown))),
  );

  return {
    element: h("section", {}, keys, preview),
    update(block) {
      shown = block;
      stage.setAttribute("aria-label", block.title);
      for (const element of [preview, sheet]) patch(element, ...contentsOf(block));
    },
    remove: leave,
  };
}

/** @param {Poster} block */
function contentsOf({ title, facts, rows, footnote }) {
  const lines = rows.map(([places, prize]) =>
    h("li", {}, h("span", {}, places), h("b", {}, prize)),
  );
  const named = facts.map(({ label, value, detail }) =>
    h(
      "div",
      {},
      h("dt", {}, label),
      h("dd", {}, value),
      detail && h("dd", { class: "aside" }, detail),
    ),
  );
  return [
    h("h2", {}, title),
    facts.length > 0 && h("dl", {}, ...named),
    h("div", { class: "prizes" }, h("ol", { style: fitted(rows) }, ...lines)),
    footnote && h("p", {}, footnote),
  ];
}

/**
 * For each shape of sheet, the columns and rows that allow the largest type, as CSS variables.
 * @param {Poster["rows"]} rows
 */
function fitted(rows) {
  const width = LETTER * Math.max(0, ...rows.map((row) => lettersIn(row.join("")))) + GAPS;
  const layouts = Object.entries(SHAPES).map(([shape, aspect]) => {
    /** @param {number} columns */
    const size = (columns) =>
      Math.min(aspect / (columns * width), 1 / (ROW * Math.ceil(rows.length / columns)));
    let best = 1;
    // A few prizes read best as one list, so another column has to be worth it.
    for (let columns = 2; columns <= MOST_COLUMNS; columns++) {
      if (rows.length > 3 * columns && size(columns) > 1.1 * size(best)) best = columns;
    }
    return `--${shape}-columns: ${best}; --${shape}-rows: ${Math.ceil(rows.length / best) || 1}`;
  });
  return [`--width: ${width}`, `--row: ${ROW}`, ...layouts].join("; ");
}

/** @param {Poster} block */
function asText({ title, facts, rows, footnote }) {
  const named = facts.map(
    ({ label, value, detail }) => `${label}: ${value}${detail && ` (${detail})`}`,
  );
  const parts = [[title, ...named], rows.map((row) => row.join(": ")), [footnote]];
  return parts
    .map((lines) => lines.join("\n"))
    .join("\n\n")
    .trim();
}
