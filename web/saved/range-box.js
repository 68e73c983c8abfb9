// A box in which a range is typed, pasted or painted, outside any tool's form. Python reads it.

import { FieldBox } from "../form/field.js";
import { say } from "../words.js";

export class RangeBox {
  /** Each stroke builds on the last. */
  #strokes = Promise.resolve();
  #engine;
  #box;
  #onChange;

  /**
   * @param {import("../runtime/engine.js").Engine} engine
   * @param {() => void} onChange
   */
  constructor(engine, onChange) {
    this.#engine = engine;
    this.#onChange = onChange;
    /** @type {Partial<Field>} */
    const field = {
      name: "own-range",
      label: say("Range"),
      help: say("Type it, or paste it from PioSOLVER, GTO+ or HoldemResources. Omaha works too."),
      control: "line",
      placeholder: "TT+, A9s-A6s, 76s:0.5",
      presets: [],
      pad: say("Paint the range"),
    };
    /** @type {Partial<import("../form/form.js").FormActions>} */
    const actions = {
      type: (_, text) => this.setText(text),
      edit: (stroke) => this.#paint(stroke),
      padOf: async (_, text) => (await engine.ask("range", { text, pad: true })).grid,
    };
    this.#box = new FieldBox(
      /** @type {Field} */ (field),
      /** @type {import("../form/form.js").FormActions} */ (actions),
    );
    this.element = this.#box.element;
  }

  get text() {
    return this.#box.text;
  }

  /** @param {string} text */
  setText(text) {
    this.#box.setText(text);
    this.#onChange();
    if (text.trim()) this.read();
    else this.#show({});
  }

  /** Shows what the text is read as. It gives no range if that is refused, or has changed since. */
  async read() {
    await this.#strokes;
    const { text } = this;
    if (!this.#engine.isReady) this.#box.setSummary(say("It is read as soon as Python is ready."));
    const reply = await this.#engine.ask("range", { text });
    if (text !== this.text) return undefined;
    this.#show(reply);
    return reply.range;
  }

  /** @param {Pick<Reply, "range" | "error">} reply */
  #show({ range, error }) {
    this.#box.setSummary(range?.summary);
    this.#box.setRefusal(error);
  }

  /** @param {EditEvent} stroke */
  #paint({ cells, weight }) {
    this.#strokes = this.#strokes.then(async () => {
      const before = this.text;
      const { text } = await this.#engine.ask("range", { text: before, cells, weight });
      if (text && before === this.text) this.setText(text);
    });
    return this.#strokes;
  }
}
