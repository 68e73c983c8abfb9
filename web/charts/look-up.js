// Shows a chart straight from its file, so that it never waits for Python.

import { fold } from "../state/scenario.js";
import { language, say } from "../words.js";
import { readChart } from "./file.js";
import { choice, group, tablePickers } from "./pickers.js";
import { nearestSpot } from "./spots.js";
import { COMPARISON, chartView, notice } from "./view.js";

const TOOL = "charts";

export class LookUp {
  /** @type {Map<string, Promise<ChartFile | null>>} by path */
  #charts = new Map();
  #turn = 0;
  /** @type {{ subject: string, block: Block } | undefined} Python's latest */
  #comparison;
  #redraw = () => {};
  #app;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * @param {Tool | undefined} tool the open one, in the page's language
   * @returns {boolean} whether there is a chart for its input. Python refuses any other.
   */
  show(tool) {
    const { store } = this.#app;
    const turn = ++this.#turn;
    /** @type {(field: Field) => string[]} */
    const read = ({ name, default: usual }) => [
      name,
      fold(store.draft.fields[name] ?? "") || usual,
    ];
    const chosen = tool?.name === TOOL && Object.fromEntries(tool.fields.map(read));
    const path = chosen && this.#pathOf(chosen.format, chosen.depth);
    if (!tool || !path) {
      if (store.work.lookUp) store.report({ lookUp: null });
      return false;
    }
    store.report({ lookUp: "fetching", isOpening: false });
    this.#fetch(path).then((chart) => {
      if (turn !== this.#turn) return;
      const { focus } = store.draft;
      // Python is told which spot is shown, since that may be only the nearest.
      const compared =
        chart && focus.mine && !focus.sheet ? nearestSpot(chart, focus.spot ?? "").key : "";
      if (chart && compared !== (focus.mine_at ?? "")) return store.look({ mine_at: compared });
      this.#redraw = () => {
        const found = this.#comparison?.subject === this.#subject ? this.#comparison.block : null;
        const blocks = chart
          ? chartView(tool, chosen, chart, focus, found)
          : failure(tool, chosen, path);
        this.#app.results.draw({ blocks, notes: [] }, false);
      };
      this.#redraw();
      store.report({ lookUp: compared ? "comparing" : "shown" });
      if (chart) this.#fetchNeighbours(tool, chosen);
    });
    return true;
  }

  /** @param {View} view Python's, of the present input */
  takeComparison({ tool, blocks }) {
    const block = tool === TOOL && blocks.find(({ id }) => id === COMPARISON);
    if (!block) return;
    this.#comparison = { subject: this.#subject, block };
    if (this.#app.store.work.lookUp === "comparing") this.#redraw();
  }

  /** What a comparison is of. It may stay on show until Python's next, while this is the same. */
  get #subject() {
    const { fields, focus } = this.#app.store.draft;
    return JSON.stringify([fields, focus.mine, focus.mine_at, language]);
  }

  /**
   * @param {string} format
   * @param {string} depth
   * @returns {string | undefined}
   */
  #pathOf(format, depth) {
    return this.#app.site.charts[`${format}-${depth}`];
  }

  /** @param {string} path */
  #fetch(path) {
    /** @param {RequestCache} cache */
    const download = (cache) => fetch(path, { cache }).then(readChart);
    const chart =
      this.#charts.get(path) ??
      download("default")
        // The browser's cache may hold a damaged copy.
        .catch(() => download("reload"))
        .catch(() => {
          this.#charts.delete(path);
          return null;
        });
    this.#charts.set(path, chart);
    return chart;
  }

  /**
   * So that a step through the depths finds its chart in hand.
   * @param {Tool} tool
   * @param {Texts} chosen
   */
  #fetchNeighbours(tool, { format, depth }) {
    const depths = tool.fields.find(({ name }) => name === "depth")?.choices ?? [];
    const place = depths.findIndex(([key]) => key === depth);
    for (const near of [place - 1, place + 1]) {
      const path = this.#pathOf(format, depths[near]?.[0]);
      if (path) this.#fetch(path);
    }
  }
}

/**
 * @param {Tool} tool
 * @param {Texts} chosen
 * @param {string} path
 */
function failure(tool, chosen, path) {
  const text = say("The file {name} is missing or damaged. Check the connection, then retry.", {
    name: String(path.split("/").at(-1)),
  });
  return [
    group("pickers", "", tablePickers(tool, chosen)),
    notice(text, [choice(say("Retry"), { focus: {} })], "warning"),
  ];
}
