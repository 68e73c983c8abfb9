// A chart, with its legend and the same figures as a table.

import { fill, h, swatch } from "../../dom.js";
import { say } from "../../words.js";
import { setRich } from "../poker/cards.js";
import { cellsOf } from "../tables/table.js";
import { tableOf } from "./as-table.js";
import { erase, plot } from "./plotter.js";
import { heightOf } from "./theme.js";

/** @returns {Widget<Chart>} */
export function chart() {
  const [title, legend, caption] = [
    h("h2"),
    h("div", { class: "legend" }),
    h("p", { class: "caption" }),
  ];
  const canvas = h("div", { class: "canvas", role: "img" });
  const figures = h("div", { class: "scroller tall", tabindex: 0 });
  const details = h(
    "details",
    { ontoggle: tabulate },
    h("summary", {}, say("Show as a table")),
    figures,
  );
  /** @type {Chart} */
  let shown;

  function tabulate() {
    fill(figures, details.open && cellsOf(tableOf(shown.figure), shown.title));
  }

  return {
    element: h("section", {}, title, legend, canvas, caption, details),
    update(block) {
      shown = block;
      setRich(title, block.title);
      setRich(caption, block.caption);
      fill(legend, ...keysOf(block.figure));
      canvas.setAttribute("aria-label", say("Chart: {title}", { title: block.title }));
      canvas.style.height = `${heightOf(block.figure)}px`;
      plot(canvas, block.figure);
      tabulate();
    },
    remove: () => erase(canvas),
  };
}

/**
 * Plotly's own legend cannot wrap a long name on a phone.
 * @param {Plot} figure
 */
function keysOf({ data, layout }) {
  const named = data.filter((trace) => trace.name && trace.showlegend !== false);
  if (!(layout.showlegend ?? named.length > 1)) return [];
  return named.map(({ name, mode, line, marker, fill: area, fillcolor }) => {
    const isLine = mode?.includes("lines") && !(area && line?.width === 0);
    const colour = isLine ? line?.color : (marker?.color ?? fillcolor ?? line?.color);
    const shape = isLine ? (line?.dash ? "dashed" : "line") : mode === "markers" ? "dot" : "square";
    return h("span", {}, swatch(typeof colour === "string" ? colour : null, shape), name);
  });
}
