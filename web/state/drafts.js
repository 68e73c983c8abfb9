// Each tool's input, kept on the device so that switching, reloading and closing lose nothing.
//
// A tool has three kinds of draft:
//   own      the last input that the user made. Only their own edits change it.
//   open     what is shown in its place, if anything: an example, a link, a carry-over, or an
//            older input that Back restored.
//   earlier  own drafts that were displaced, by an edit of something else or by another tab.

import { LongTexts } from "./long-texts.js";
import { filled } from "./scenario.js";
import { migrateDrafts, readDrafts, signatureOf } from "./stored-drafts.js";

const PAUSE_MS = 300;
const MOST_EARLIER = 8;
const RESCUED = "texts";

/** @typedef {{ own: Draft | null, open: Draft | null }} Pair */
/** @typedef {import("./stored-drafts.js").Packed} Packed */

export class Drafts {
  /** @type {(trouble: "unsaved" | "unrestored") => void} */
  onTrouble = () => {};
  long = new LongTexts();
  /** @type {Map<string, Pair>} */
  #pairs = new Map();
  /** @type {Map<string, Draft[]>} displaced drafts that are not stored yet, the latest first */
  #displaced = new Map();
  /** @type {Map<string, string>} the stored own draft that this tab's descends from */
  #ancestors = new Map();
  /** @type {Map<string, boolean>} the tools to store, and whether the user changed their input */
  #unsaved = new Map();
  /** The keys that the database was last told to keep. */
  #storedKeys = "";
  /** @type {Set<string>} the keys of the long texts that the database is known to hold */
  #safeKeys = new Set();
  /** @type {Set<string>} each is reported once a visit, since every keystroke would fail alike */
  #troubles = new Set();
  #timer = 0;
  #tools;
  #browser;
  #storage;
  #database;

  /**
   * @param {Tool[]} tools
   * @param {Browser} browser
   * @param {import("./storage.js").WebStorage} storage
   * @param {Pick<typeof import("./database.js").database, "get" | "keepTexts">} database
   */
  constructor(tools, browser, storage, database) {
    this.#tools = tools;
    this.#browser = browser;
    this.#storage = storage;
    this.#database = database;
  }

  async load() {
    migrateDrafts(this.#storage);
    const rescued = filled(this.#storage.read("sessionStorage", RESCUED));
    this.long.texts = new Map(Object.entries(rescued));
    for (const { name } of this.#tools) {
      const stored = this.#read("sessionStorage", name) ?? this.#read("localStorage", name);
      const { own = null, open = null } = stored ?? {};
      this.#ancestors.set(name, signatureOf(own));
      this.#pairs.set(name, {
        own: own && (await this.unpacked(own)),
        open: open && (await this.unpacked(open)),
      });
    }
    const isWhole = !Object.keys(rescued).length;
    if (isWhole) this.#storedKeys = String([...this.#wantedKeys()].sort());
    else await this.#storeTexts();
  }

  /**
   * @param {string} tool
   * @returns {Pair}
   */
  of(tool) {
    return this.#pairs.get(tool) ?? { own: null, open: null };
  }

  /**
   * @param {string} tool
   * @param {Pair} pair
   * @param {boolean} isEdit only an edit replaces what another tab has stored
   */
  set(tool, pair, isEdit) {
    this.#pairs.set(tool, pair);
    this.#unsaved.set(tool, isEdit || Boolean(this.#unsaved.get(tool)));
    this.#browser.clearTimeout(this.#timer);
    // A page that is closing has no time to store a long paste, so that is not put off.
    const pause = pair.own?.unread?.length ? 0 : PAUSE_MS;
    this.#timer = this.#browser.setTimeout(() => this.save(), pause);
  }

  /**
   * @param {string} tool
   * @param {Draft} draft
   */
  displace(tool, draft) {
    const drafts = [draft, ...(this.#displaced.get(tool) ?? [])];
    this.#displaced.set(tool, drafts.slice(0, MOST_EARLIER));
  }

  /**
   * @param {string} tool
   * @returns {Packed[]} the latest first
   */
  earlier(tool) {
    const [stored, { own }] = [this.#read("localStorage", tool), this.of(tool)];
    const isAnotherTabs = stored?.own && signatureOf(stored.own) !== this.#ancestors.get(tool);
    const drafts = [
      ...(this.#displaced.get(tool) ?? []).map((draft) => this.#packed(draft)),
      ...(isAnotherTabs && stored.own ? [stored.own] : []),
      ...(stored?.earlier ?? []),
    ];
    const seen = new Set([signatureOf(own && this.#packed(own))]);
    const isNew = (/** @type {string} */ signature) => !seen.has(signature) && seen.add(signature);
    // A retired tool's drafts may have made the list longer.
    const most = Math.max(MOST_EARLIER, stored?.earlier.length ?? 0);
    return drafts.filter((draft) => isNew(signatureOf(draft))).slice(0, most);
  }

  /**
   * Removes from the device every earlier draft that has a text in this field.
   * @param {string} tool
   * @param {string} field
   */
  erase(tool, field) {
    const earlier = this.earlier(tool).filter(({ fields, held }) => !fields[field] && !held[field]);
    this.#displaced.delete(tool);
    this.#storage.write("localStorage", `draft:${tool}`, { own: null, open: null, earlier });
  }

  /**
   * @param {Packed} packed
   * @returns {Promise<Draft>}
   */
  async unpacked({ held, ...draft }) {
    const fields = { ...draft.fields };
    for (const [name, key] of Object.entries(held)) {
      const known = this.long.texts.get(key);
      const text = known ?? (await this.#database.get("texts", key).catch(() => null));
      if (!known) this.#safeKeys.add(key);
      if (typeof text === "string") {
        fields[name] = text;
        this.long.texts.set(key, text);
      } else this.#report("unrestored");
    }
    return { ...draft, fields };
  }

  async save() {
    const outcomes = [...this.#unsaved].map(([tool, isEdit]) => this.#store(tool, isEdit));
    if (!outcomes.length) return;
    this.#unsaved.clear();
    outcomes.push(await this.#storeTexts());
    if (outcomes.includes(false)) this.#report("unsaved");
  }

  /** A closing page can still write web storage, but its writes to the database are dropped. */
  leave() {
    const saving = this.save();
    const unsafe = [...this.long.texts].filter(([key]) => !this.#safeKeys.has(key));
    if (unsafe.length) this.#storage.write("sessionStorage", RESCUED, Object.fromEntries(unsafe));
    return saving;
  }

  /** @returns {Promise<boolean>} whether the database took the long texts */
  async #storeTexts() {
    const wanted = this.#wantedKeys();
    const [keys, texts] = [String([...wanted].sort()), new Map(this.long.texts)];
    this.long.keepOnly(wanted);
    if (keys === this.#storedKeys) return true;
    this.#storedKeys = keys;
    try {
      await this.#database.keepTexts(texts, () => this.#wantedKeys());
    } catch {
      this.#storedKeys = "";
      return false;
    }
    this.#safeKeys = wanted;
    if (keys === this.#storedKeys) this.#storage.write("sessionStorage", RESCUED, null);
    return true;
  }

  /** @param {"unsaved" | "unrestored"} trouble */
  #report(trouble) {
    if (!this.#troubles.has(trouble)) this.onTrouble(trouble);
    this.#troubles.add(trouble);
  }

  /**
   * @param {string} tool
   * @param {boolean} isEdit
   * @returns {boolean} false if the user's input could not be kept
   */
  #store(tool, isEdit) {
    const pair = this.of(tool);
    const [own, open] = [pair.own, pair.open].map((draft) => draft && this.#packed(draft));
    const name = `draft:${tool}`;
    const isInTab = this.#storage.write("sessionStorage", name, { own, open });
    const stored = this.#read("localStorage", tool)?.own;
    if (!isEdit && stored && signatureOf(stored) !== this.#ancestors.get(tool)) return true;
    const lasts = open && !open.isPassing && (open.source === "own" || !own);
    const lasting = { own, open: lasts ? open : null, earlier: this.earlier(tool) };
    if (!this.#storage.write("localStorage", name, lasting)) return !isEdit;
    this.#displaced.delete(tool);
    this.#ancestors.set(tool, signatureOf(own));
    return isInTab || !isEdit;
  }

  #wantedKeys() {
    const drafts = this.#tools.flatMap(({ name }) => {
      const [stored, { own, open }] = [this.#read("localStorage", name), this.of(name)];
      const live = [own, open].map((draft) => draft && this.#packed(draft));
      return [...live, stored?.own, stored?.open, ...this.earlier(name)];
    });
    return new Set(drafts.flatMap((draft) => Object.values(draft?.held ?? {})));
  }

  /**
   * @param {Draft} draft
   * @returns {Packed}
   */
  #packed(draft) {
    return { ...draft, ...this.long.split(draft.fields) };
  }

  /**
   * @param {import("./storage.js").Area} area
   * @param {string} tool
   */
  #read(area, tool) {
    return readDrafts(this.#storage, area, tool);
  }
}
