// Small values that the browser keeps for us. It may be full or forbidden, and the page works without it.

const FORMAT = 2;

/** @typedef {"localStorage" | "sessionStorage"} Area lasting, or this tab's */

export class WebStorage {
  #browser;

  /** @param {Browser} browser */
  constructor(browser) {
    this.#browser = browser;
  }

  /** The site's folder. Other sites may share the origin. */
  get folder() {
    return new URL(".", this.#browser.location.href).pathname;
  }

  /**
   * @param {Area} area
   * @param {string} name
   * @returns {unknown} null if it is absent or damaged
   */
  read(area, name, format = FORMAT) {
    try {
      return JSON.parse(this.#browser[area].getItem(this.#keyOf(name, format)) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {Area} area
   * @param {string} name
   * @param {unknown} value
   * @returns {boolean} whether it was kept
   */
  write(area, name, value) {
    try {
      this.#browser[area].setItem(this.#keyOf(name, FORMAT), JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  /**
   * In every format.
   * @param {Area} area
   * @param {string} name
   */
  remove(area, name) {
    for (const format of [1, FORMAT]) this.#browser[area].removeItem(this.#keyOf(name, format));
  }

  /**
   * This tab's value, or else the last one from any tab.
   * @param {string} name
   */
  recall(name, format = FORMAT) {
    return this.read("sessionStorage", name, format) ?? this.read("localStorage", name, format);
  }

  /**
   * @param {string} name
   * @param {number} format
   */
  #keyOf(name, format) {
    return `stackwise:${format}:${this.folder}:${name}`;
  }
}

/** A key that no other tab or device will make. `crypto.randomUUID` needs https. */
export function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}
