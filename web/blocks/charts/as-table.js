// A figure's numbers as a table, for those who cannot see the chart or want the values.

import { language, say } from "../../words.js";

/**
 * @param {Plot} figure
 * @returns {Cells}
 */
export function tableOf({ data, layout }) {
  const [xTitle, yTitle] = [layout.xaxis?.title?.text ?? "", layout.yaxis?.title?.text ?? ""];
  const [{ meta, z, zhoverformat }] = data;
  if (meta?.rows) {
    const write = writer(zhoverformat);
    return {
      columns: columnsOf([yTitle, ...meta.columns]),
      rows: z.map((/** @type {unknown[]} */ row, /** @type {number} */ index) => [
        String(meta.rows[index]),
        ...row.map(write),
      ]),
    };
  }
  const [writeX, writeY] = [writer(layout.xaxis?.hoverformat), writer(layout.yaxis?.hoverformat)];
  const traces = data.filter((trace) => trace.x && trace.y);
  if (traces.every((trace) => String(trace.x) === String(traces[0].x))) {
    return {
      columns: columnsOf([xTitle, ...traces.map((trace) => trace.name || yTitle)]),
      rows: [...traces[0].x].map((x, index) => [
        writeX(x),
        ...traces.map((trace) => writeY(trace.y[index])),
      ]),
    };
  }
  return {
    columns: columnsOf([say("Series"), xTitle, yTitle]),
    rows: traces.flatMap((trace) =>
      [...trace.x].map((x, index) => [trace.name ?? "", writeX(x), writeY(trace.y[index])]),
    ),
  };
}

/** @param {string[]} labels */
function columnsOf(labels) {
  return labels.map((label, index) => ({ label: String(label), numeric: index > 0 }));
}

/**
 * @param {string} [format] d3's
 * @returns {(value: unknown) => string}
 */
function writer(format = "") {
  const numbers = new Intl.NumberFormat(language, {
    style: format.endsWith("%") ? "percent" : "decimal",
    maximumFractionDigits: 2,
    maximumSignificantDigits: 3,
    roundingPriority: "morePrecision",
  });
  return (value) => (typeof value === "number" ? numbers.format(value) : String(value ?? "–"));
}
