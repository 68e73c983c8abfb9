// Print shows every tab. A browser's Print cannot wait for Python, so the closed tabs are fetched
// once the page has stood still for a while, and drawn only for the printing.

import { say } from "../../words.js";
import { drawEveryChart } from "../charts/plotter.js";

const IDLE_MS = 4000;

export class TabPrinter {
  /** @type {Block[]} the view on the screen */
  #shown = [];
  /** @type {Block[] | null} the same view with every tab */
  #whole = null;
  #timer = 0;
  #actions;
  #draw;

  /**
   * @param {Actions} actions
   * @param {(blocks: Block[]) => void} draw
   */
  constructor(actions, draw) {
    this.#actions = actions;
    this.#draw = draw;
    addEventListener("beforeprint", () => this.#showAll());
    matchMedia("print").addEventListener("change", ({ matches }) =>
      matches ? this.#showAll() : this.#restore(),
    );
    addEventListener("afterprint", () => this.#restore());
    addEventListener("keydown", async (event) => {
      const isPrint = event.key === "p" && (event.ctrlKey || event.metaKey) && !event.altKey;
      if (!isPrint || this.#whole || !this.#hasTabs) return;
      event.preventDefault();
      await Promise.race([this.#fetch(), new Promise((resolve) => setTimeout(resolve, IDLE_MS))]);
      print();
    });
  }

  /**
   * @param {Block[]} blocks what was just drawn
   * @param {boolean} isPartial
   */
  follow(blocks, isPartial) {
    [this.#shown, this.#whole] = [blocks, null];
    clearTimeout(this.#timer);
    if (this.#hasTabs && !isPartial) this.#timer = setTimeout(() => this.#fetch(), IDLE_MS);
  }

  get #hasTabs() {
    return this.#shown.some(({ kind, tabs }) => kind === "tabs" && tabs.length > 1);
  }

  async #fetch() {
    const asked = this.#shown;
    clearTimeout(this.#timer);
    const whole = await this.#actions.everyTab();
    if (asked === this.#shown && whole.length) this.#whole = whole;
  }

  #showAll() {
    if (!this.#hasTabs) return;
    const apology = say("The other tabs were not ready. Print again to include them.");
    if (!this.#whole) this.#fetch();
    this.#draw(this.#whole ?? [...this.#shown, { kind: "smallprint", parts: [apology] }]);
    drawEveryChart();
  }

  #restore() {
    if (this.#hasTabs) this.#draw(this.#shown);
  }
}
