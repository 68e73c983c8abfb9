// Loads Plotly and draws charts one to a task, those on screen first, so that typing stays smooth.

import { h } from "../../dom.js";
import { themed } from "./theme.js";

// Charts off screen wait until the results have stopped changing.
const LULL_MS = 350;
const NARROWEST = 100;
const UNSEEN = { visible: false };
const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
};

/** @typedef {{ react(canvas: Element, plot: Spec): Promise<unknown>, purge(canvas: Element): void }} Plotly */

/** @type {Map<Element, { figure: Plot, width: number }>} */
const charts = new Map();
/** @type {Set<Element>} */
const waiting = new Set();
/** @type {Plotly | undefined} */
let plotly;
let changedAt = 0;
let timer = 0;
/** Plotly's code is compiled as it first runs, so a visit's first chart starts with these. */
const warmUps = [
  { data: [], layout: { xaxis: UNSEEN, yaxis: UNSEEN } },
  { data: [{ y: [0, 1], fill: "tozeroy" }], layout: { xaxis: UNSEEN, yaxis: UNSEEN } },
  { data: [], layout: { xaxis: { automargin: true, title: { text: "x" } }, yaxis: UNSEEN } },
];

const widths = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.clientWidth !== charts.get(target)?.width) queue(target);
  }
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () =>
  [...charts.keys()].map(queue),
);

matchMedia("print").addEventListener("change", drawEveryChart);

/** Paper is white whatever the theme, and printing does not wait for a later task. */
export function drawEveryChart() {
  for (const [canvas, chart] of charts) draw(canvas, chart, true);
}

/**
 * @param {string} url
 * @returns {Promise<void>}
 */
export function loadPlotly(url) {
  return new Promise((resolve, reject) => {
    const onload = () => {
      plotly = /** @type {{ Plotly?: Plotly }} */ (window).Plotly;
      if (plotly) resolve(schedule(0));
      else reject();
    };
    document.head.append(h("script", { src: url, onload, onerror: reject }));
  });
}

/**
 * @param {Element} canvas
 * @param {Plot} figure
 */
export function plot(canvas, figure) {
  if (!charts.has(canvas)) widths.observe(canvas);
  charts.set(canvas, { figure, width: 0 });
  changedAt = performance.now();
  queue(canvas);
}

/** @param {Element} canvas */
export function erase(canvas) {
  widths.unobserve(canvas);
  charts.delete(canvas);
  waiting.delete(canvas);
  plotly?.purge(canvas);
}

/** @param {Element} canvas */
function queue(canvas) {
  waiting.add(canvas);
  canvas.setAttribute("aria-busy", "true");
  schedule(0);
}

/** @param {number} delay */
function schedule(delay) {
  clearTimeout(timer);
  timer = setTimeout(drawNext, delay);
}

/** @param {Element} canvas */
function isOnScreen(canvas) {
  const { top, bottom } = canvas.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function drawNext() {
  if (!plotly || !waiting.size) return;
  const isLull = performance.now() - changedAt > LULL_MS;
  const canvas = [...waiting].find(isOnScreen) ?? (isLull ? [...waiting][0] : undefined);
  const chart = canvas && charts.get(canvas);
  if (!canvas || !chart) return schedule(50);
  schedule(0);
  const figure = warmUps.shift();
  if (figure) warmUp(plotly, figure);
  // A new chart is the slowest to draw, so its frame and its data take a task each.
  else draw(canvas, chart, canvas.hasChildNodes());
}

/**
 * @param {Plotly} plotly
 * @param {Spec} figure
 */
function warmUp(plotly, figure) {
  const unseen = h("div", { class: "unseen", "aria-hidden": "true" });
  document.body.append(unseen);
  plotly.react(unseen, { ...structuredClone(figure), config: CONFIG }).finally(() => {
    plotly.purge(unseen);
    unseen.remove();
  });
}

/**
 * @param {Element} canvas
 * @param {{ figure: Plot, width: number }} chart
 * @param {boolean} withData
 */
function draw(canvas, chart, withData) {
  if (!plotly) return;
  chart.width = canvas.clientWidth;
  const { data, layout } = themed(chart.figure, Math.max(chart.width, NARROWEST));
  plotly.react(canvas, { data: withData ? data : [], layout, config: CONFIG });
  if (!withData) return;
  waiting.delete(canvas);
  canvas.removeAttribute("aria-busy");
}
