// A small heat map, as a table of coloured figures. No name is cut: long ones wrap.

import { h } from "../../dom.js";
import { language } from "../../words.js";
import { lettersIn } from "../layout/measure.js";
import { rich } from "../poker/cards.js";
import { redrawn } from "../text.js";

/** Letters that fit across the columns: on a phone, and on a wide screen. */
const [NARROW, WIDE] = [36, 110];

/** @returns {Widget<Chart>} */
export function heattable() {
  return redrawn(({ title, figure, caption }) => [
    title && h("h2", {}, ...rich(title)),
    h("div", { class: "scroller", tabindex: 0 }, tableOf(figure, title)),
    caption && h("p", { class: "caption" }, ...rich(caption)),
  ]);
}

/**
 * @param {Plot} figure
 * @param {string} title
 */
function tableOf({ data: [{ z, meta, zhoverformat }], layout }, title) {
  /** @type {[string[], string[]]} */
  const [rows, columns] = [meta.rows.map(String), meta.columns.map(String)];
  /** @type {number[]} */
  const values = z.flat().filter((/** @type {unknown} */ value) => value !== null);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const write = writer(zhoverformat);
  // Where both sides list the same players and their names do not fit, a number stands for each.
  const needed = columns.length * Math.max(...columns.map(lettersIn));
  const isNumbered = String(rows) === String(columns) && needed > NARROW;
  /**
   * @param {string} name
   * @param {number} index
   */
  const named = (name, index) => [
    isNumbered && h("span", { class: "rank" }, String(index + 1)),
    h("span", { class: "name" }, ...rich(name)),
  ];
  /** @param {number | null} value */
  const cell = (value) =>
    value === null
      ? h("td")
      : h("td", { style: `--heat: ${(100 * (value - low)) / (high - low || 1)}%` }, write(value));
  const heads = [
    h(
      "tr",
      {},
      h("td"),
      h("th", { colspan: columns.length, scope: "colgroup" }, layout.xaxis.title.text),
    ),
    h(
      "tr",
      {},
      h("th", { scope: "col" }, layout.yaxis.title.text),
      ...columns.map((name, index) =>
        h("th", { scope: "col", title: name }, ...named(name, index)),
      ),
    ),
  ];
  const lines = rows.map((name, index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("div", {}, ...named(name, index))),
      ...z[index].map(cell),
    ),
  );
  return h(
    "table",
    {
      "aria-label": title || null,
      class: isNumbered && (needed > WIDE ? "numbered crowded" : "numbered"),
      style: `--columns: ${columns.length}`,
    },
    h("thead", {}, ...heads),
    h("tbody", {}, ...lines),
  );
}

/** @param {string} format d3's, with a precision: `.0%`, `.2f` or `.3r` */
function writer(format) {
  const [, digits = "2", type = "f"] = format.match(/\.(\d+)~?(.)/) ?? [];
  const precision = Number(digits);
  return new Intl.NumberFormat(language, {
    style: "%p".includes(type) ? "percent" : "decimal",
    ...("rp".includes(type)
      ? { minimumSignificantDigits: precision, maximumSignificantDigits: precision }
      : { minimumFractionDigits: precision, maximumFractionDigits: precision }),
  }).format;
}
