// A figure from Python, made ready for Plotly: its text escaped, and dressed in the page's theme.

import { lettersIn } from "../layout/measure.js";

const USUAL_HEIGHT = 300;
/** The width of an average letter of an axis's title, in pixels. */
const LETTER = 6.6;

/** @param {Plot} figure */
export function heightOf(figure) {
  return figure.layout.height ?? USUAL_HEIGHT;
}

/**
 * @param {Plot} figure
 * @param {number} width
 * @returns {Plot}
 */
export function themed(figure, width) {
  const style = getComputedStyle(document.documentElement);
  /** @param {string} colour */
  const resolve = (colour) =>
    colour.replace(/var\((--[\w-]+)\)/, (_, name) => style.getPropertyValue(name).trim());
  const axis = {
    automargin: true,
    fixedrange: true,
    ticklabelstandoff: 4,
    gridcolor: "var(--line)",
    zerolinecolor: "var(--edge)",
    linecolor: "var(--line)",
  };
  const axes = Object.entries(figure.layout)
    .filter(([key]) => /^[xy]axis\d*$/.test(key))
    .map(([key, own]) => [
      key,
      { ...axis, ...own, title: { standoff: 8, font: { size: 12 }, ...own.title } },
    ]);
  const layout = {
    font: { family: style.fontFamily, size: 12, color: "var(--muted)" },
    margin: { l: 8, r: 12, t: 12, b: 8 },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    hoverlabel: {
      bgcolor: "var(--panel)",
      bordercolor: "var(--edge)",
      font: { color: "var(--ink)" },
      namelength: -1,
    },
    dragmode: false,
    ...figure.layout,
    ...Object.fromEntries(axes),
    showlegend: false,
    width,
    height: heightOf(figure),
  };
  const data = figure.data.map((trace) => (trace.meta?.rows ? labelled(trace) : trace));
  const ready = /** @type {Plot} */ (converted({ data, layout }, "", resolve));
  for (const [key] of axes) {
    const { title } = ready.layout[key];
    const room = key.startsWith("x") ? width - 70 : layout.height - 50;
    if (title.text) title.text = wrapped(title.text, room / LETTER);
  }
  return ready;
}

/**
 * Plotly cuts off a title that is longer than its axis.
 * @param {string} text already escaped
 * @param {number} most letters in a line
 */
function wrapped(text, most) {
  const lines = [""];
  for (const word of text.match(/[!-~]+ ?|./gu) ?? []) {
    if (lines.at(-1) && lettersIn(lines.at(-1) + word) > most) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines.join("<br>");
}

/**
 * A heat map is placed by number, so its names reach the hover text from `meta`.
 * @param {Spec} trace
 */
function labelled({ meta, ...trace }) {
  const hovertext = meta.rows.map((/** @type {string} */ row) =>
    meta.columns.map((/** @type {string} */ column) => `${row} · ${column}`),
  );
  const hovertemplate = `%{hovertext}<br>%{z:${trace.zhoverformat}}<extra></extra>`;
  return { hovertext, hovertemplate, ...trace };
}

/**
 * Plotly reads text as HTML. Only templates, which never hold users' text, keep their markup.
 * @param {unknown} value
 * @param {string} key
 * @param {(colour: string) => string} resolve
 * @returns {unknown}
 */
function converted(value, key, resolve) {
  if (typeof value === "string") {
    if (key.includes("color")) return resolve(value);
    if (key.endsWith("template")) return value;
    return value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  }
  if (Array.isArray(value)) return value.map((item) => converted(item, key, resolve));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [name, converted(part, name, resolve)]),
  );
}
