// Python in a worker: what the page's worker and those of its pool have in common.

import { DownloadError, downloadAll } from "./download.js";
import { install, startPython } from "./python.js";

const root = new URL("../../..", import.meta.url).href;

/** @typedef {(fraction: number) => void} Report */

export class Interpreter {
  /** @type {Spec} */
  pyodide = {};
  /** @type {RequestCache} */
  cache = "default";
  /** @type {RuntimeFiles} */
  #files = { start: [], onDemand: {}, version: "" };

  /**
   * @param {string} module the one to import
   * @param {Report} report
   */
  async start(module, report) {
    const listing = await fetch("runtime.json", { cache: this.cache });
    if (!listing.ok) throw new DownloadError("runtime.json");
    this.#files = await listing.json();
    const { start, onDemand } = this.#files;
    const downloads = downloadAll(start, root, this.cache, report);
    /** @param {string} name */
    const urlOf = (name) => root + start.find(({ path }) => path.endsWith(`/${name}`))?.path;
    const starting = startPython(downloads, urlOf, Object.keys(onDemand), module);
    [this.pyodide] = await Promise.all([starting, ...downloads.values()]);
    Object.assign(globalThis, { pyodide: this.pyodide }); // For the console and the benchmarks.
  }

  /** It changes with any of Python's files. */
  get version() {
    return this.#files.version;
  }

  get megabytes() {
    return this.pyodide._module.HEAPU8.length / 1e6;
  }

  /** @returns {string} the library or data file for want of which Python has just raised */
  get missing() {
    return this.pyodide.runPython("import sys; str(sys.last_exc)");
  }

  /**
   * @param {string} name
   * @param {Report} report
   */
  async load(name, report) {
    const [archive] = downloadAll([this.#files.onDemand[name]], root, this.cache, report).values();
    await install(this.pyodide, name, await archive);
  }

  /** @param {{ type?: string }} error with no type, it is the interpreter itself dying */
  static isCrash(error) {
    return [undefined, "MemoryError"].includes(error.type);
  }
}

/**
 * The lock is held for life, so whoever waits for it learns at once if the browser kills the worker.
 * @returns {Promise<string>} its name, or "" if there are no locks
 */
export function holdLock() {
  const name = `stackwise worker ${Math.random()}`;
  return new Promise((resolve) => {
    const holding = navigator.locks?.request(name, () => new Promise(() => resolve(name)));
    (holding ?? Promise.reject()).catch(() => resolve(""));
  });
}

/**
 * Timers are clamped, but a message to oneself is not, and it lets other messages in first.
 * @param {() => void} takeTurn
 * @returns {() => void} asks for one more turn
 */
export function turnTaker(takeTurn) {
  const { port1, port2 } = new MessageChannel();
  let isScheduled = false;
  port1.onmessage = () => {
    isScheduled = false;
    takeTurn();
  };
  return () => {
    if (!isScheduled) port2.postMessage(null);
    isScheduled = true;
  };
}
