// A stand-in for the browser, with a clock of its own: a device that lasts, and its tabs.

import { Store } from "../../web/state/store.js";

const PAGE = "https://example.org/poker/";

/** A field or tool with the declarations that the store reads. */
const field = (name, more) => ({
  name,
  default: "",
  when: [],
  chosen_for: [],
  belongs_to: "",
  ...more,
});
const tool = (name) => ({
  name,
  fields: [
    field("stacks"),
    field("method"),
    field("trials", { when: [{ field: "method", values: ["random"], unless: false }] }),
    field("gamma", { chosen_for: ["stacks"] }),
    field("prizes", { belongs_to: "hands" }),
    field("hands", { private: true }),
  ],
  examples: [
    { fields: { stacks: "5 3", gamma: "0.25", hands: "an example's" }, focus: {} },
    {
      fields: { stacks: "9 1", method: "random", trials: "10", hands: "another's" },
      focus: { player: "2" },
    },
  ],
});
export const TOOLS = ["icm", "deal", "review"].map(tool);
const POSTFLOP = tool("postflop");
POSTFLOP.fields.push(...["oop_raises", "ip_raises", "accuracy"].map((name) => field(name)));

class Area extends Map {
  room = Number.POSITIVE_INFINITY;
  getItem = (key) => this.get(key) ?? null;
  removeItem = (key) => this.delete(key);
  setItem(key, text) {
    if (text.length > this.room) throw new Error("full");
    this.set(key, text);
  }
}

export class Device {
  local = new Area();
  texts = new Map();
  database = {
    get: async (_, key) => this.texts.get(key),
    keepTexts: async (texts, wanted) => {
      const keys = wanted();
      this.texts = new Map([...this.texts, ...texts].filter(([key]) => keys.has(key)));
    },
  };

  async open(hash) {
    const tab = new Tab(this, hash);
    await tab.load();
    return tab;
  }
}

export class Tab {
  session = new Area();
  index = 0;
  now = 0;
  calls = [];
  troubles = [];
  #timers = new Map();
  #timerCount = 0;

  constructor(device, hash) {
    this.device = device;
    this.entries = [{ hash, state: null }];
  }

  get hash() {
    return this.entries[this.index].hash;
  }

  /** What the form holds. */
  get fields() {
    return this.store.draft.fields;
  }

  async load(type = "navigate") {
    const tab = this;
    const write = (isNew) => (state, _, url) => {
      this.calls.push(this.now);
      const entry = { hash: new URL(url).hash, state: structuredClone(state) };
      if (isNew) this.#push(entry);
      else this.entries[this.index] = entry;
    };
    const browser = {
      localStorage: this.device.local,
      sessionStorage: this.session,
      performance: { now: () => this.now, getEntriesByType: () => [{ type }] },
      setTimeout: (act, wait) => {
        this.#timers.set(++this.#timerCount, { act, due: this.now + wait });
        return this.#timerCount;
      },
      clearTimeout: (timer) => this.#timers.delete(timer),
      get location() {
        return { hash: tab.hash, href: PAGE + tab.hash };
      },
      get history() {
        const { state } = tab.entries[tab.index];
        return { state, pushState: write(true), replaceState: write(false) };
      },
    };
    this.store = new Store([...TOOLS, POSTFLOP], 8e6, browser, this.device.database);
    this.store.drafts.onTrouble = (trouble) => this.troubles.push(trouble);
    await this.store.start();
  }

  async close() {
    await this.store.leave();
    this.store.address.forget();
    this.#timers.clear();
  }

  async reload() {
    await this.close();
    await this.load("reload");
  }

  /** A click on a link, or an address typed in. */
  follow(hash) {
    this.store.address.flush();
    this.#push({ hash, state: null });
    return this.store.arrive();
  }

  /** Back is -1, and Forward 1. */
  travel(steps) {
    if (!this.entries[this.index + steps]) return;
    this.index += steps;
    return this.store.arrive();
  }

  type(name, text) {
    this.store.change({ fields: { [name]: text } }, `type ${name}`);
  }

  async wait(time) {
    const end = this.now + time;
    for (;;) {
      const [timer, next] = [...this.#timers].sort((a, b) => a[1].due - b[1].due)[0] ?? [];
      if (!next || next.due > end) break;
      this.#timers.delete(timer);
      this.now = Math.max(this.now, next.due);
      await next.act();
    }
    this.now = end;
  }

  /** Until the address has caught up. Packing a link takes real time. */
  async settle() {
    do {
      await this.wait(4000);
      await new Promise(setImmediate);
    } while (this.store.address.isBehind);
  }

  #push(entry) {
    this.entries = [...this.entries.slice(0, ++this.index), entry];
  }
}
