// The page's handle on the worker: requests, and a restart whenever the worker is lost.

import { language } from "../words.js";
import { reloadIfSuperseded } from "./superseded.js";

const PATIENCE_SECONDS = 30;
// Python says nothing while it starts, which on a slow or busy device is long.
const STARTING_SECONDS = 120;

export class Engine {
  isReady = false;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, { request: ToPython, resolve: (reply: Reply) => void }>} */
  #asked = new Map();
  /** @type {ToPython | null} */
  #shown = null;
  /** The first `show` of the present input. Those since differ only in focus or language. */
  #inputSince = 0;
  #count = 0;
  #isWorking = false;
  #hasCrashed = false;
  /** Python is alive, but a file that it needs did not arrive. */
  #isStalled = false;
  #silence = 0;
  #listener;

  /**
   * @param {(message: Exclude<FromWorker, Reply>, isLatest: boolean) => void} listener
   */
  constructor(listener) {
    this.#listener = listener;
    this.#start(false);
    // Counts ticks rather than time, so that a sleeping phone does not look like a hang.
    setInterval(() => this.#watch(), 1000);
  }

  /** @param {State} state */
  show(state) {
    const before = this.#shown;
    this.#shown = { type: "show", id: ++this.#count, language, ...state };
    if (!before || inputOf(before) !== inputOf(this.#shown)) this.#inputSince = this.#count;
    [this.#isWorking, this.#isStalled] = [true, false];
    if (this.#worker) this.#worker.postMessage(this.#shown);
    else if (this.#hasCrashed) this.retry();
  }

  /** @param {Update} update */
  isOfPresentInput(update) {
    return update.id >= this.#inputSince;
  }

  /** @param {"stop" | "resume"} type */
  tell(type) {
    this.#worker?.postMessage({ type, id: ++this.#count, language });
  }

  /**
   * @param {string} type one of those in pyapp/app/session.py
   * @param {Record<string, unknown>} details
   * @returns {Promise<Reply & { destinations?: Destination[] }>}
   */
  ask(type, details) {
    const request = { type, id: ++this.#count, language, ...details };
    this.#worker?.postMessage(request);
    return new Promise((resolve) => this.#asked.set(request.id, { request, resolve }));
  }

  /** Empties the kept solutions. The worker does it if it can, after those that it is writing. */
  async forget() {
    if (this.#worker) this.#worker.postMessage({ type: "forget" });
    else (await import("./solutions.js")).forgetAll();
  }

  /**
   * Hands files or orders to the library. They wait in the worker until Python takes them.
   * @param {Parcel[]} parcels
   */
  deliver(parcels) {
    if (!this.#worker) this.retry();
    this.#worker?.postMessage({ type: "parcels", parcels });
  }

  /** The worker does it if it can, so that nothing that it is writing comes after. */
  async clearLibrary() {
    if (this.#worker) this.#worker.postMessage({ type: "clear" });
    else await (await import("./library.js")).clear();
  }

  retry() {
    reloadIfSuperseded();
    this.#hasCrashed = false;
    if (this.#isStalled) this.#worker?.postMessage({ type: "retry" });
    else this.#start(true);
    this.#isStalled = false;
  }

  /** @param {boolean} isRetry */
  #start(isRetry) {
    const isRestart = isRetry || this.#hasCrashed;
    this.#worker?.terminate();
    const worker =
      window.firstWorker ??
      new Worker(new URL("worker.js", import.meta.url), {
        type: "module",
        name: isRetry ? "retry" : "",
      });
    window.firstWorker = undefined;
    [this.#worker, this.isReady, this.#silence] = [worker, false, 0];
    this.#isStalled = false;
    worker.onmessage = ({ data }) => {
      if (worker === this.#worker) this.#hear(typeof data === "string" ? JSON.parse(data) : data);
    };
    worker.onerror = (event) => this.#lose(worker, event.message ?? "worker.js");
    worker.postMessage({ type: "listening" });
    if (this.#shown) worker.postMessage(this.#shown);
    for (const { request } of this.#asked.values()) worker.postMessage(request);
    if (isRestart) this.#listener({ type: "loading", fraction: 0 }, true);
  }

  /** @param {FromWorker} message */
  #hear(message) {
    const worker = /** @type {Worker} */ (this.#worker);
    const isStarting = message.type === "loading" && message.fraction >= 1 && !this.isReady;
    this.#silence = isStarting ? PATIENCE_SECONDS - STARTING_SECONDS : 0;
    if (message.type === "reply") {
      this.#asked.get(message.id)?.resolve(message);
      this.#asked.delete(message.id);
      return;
    }
    if (message.type === "failed" && !message.extra) return this.#fail(message);
    if (message.type === "failed") this.#isStalled = true;
    if (message.type === "ready") {
      this.isReady = true;
      if (message.lock) navigator.locks.request(message.lock, () => this.#lose(worker, "killed"));
    }
    const isLatest = message.type !== "update" || message.id === this.#shown?.id;
    if (message.type === "update" && isLatest) {
      this.#isWorking = message.state === "working";
      if (!this.#isWorking) this.#hasCrashed = false;
    }
    this.#listener(message, isLatest);
  }

  #watch() {
    const isExpected = !this.isReady || this.#isWorking || this.#asked.size > 0;
    this.#silence = isExpected && !this.#isStalled ? this.#silence + 1 : 0;
    if (this.#worker && this.#silence > PATIENCE_SECONDS) this.#lose(this.#worker, "timeout");
  }

  /**
   * @param {Worker} worker
   * @param {string} detail
   */
  #lose(worker, detail) {
    if (worker !== this.#worker) return;
    this.#fail({ type: "failed", cause: this.isReady ? "crash" : "start", detail });
  }

  /**
   * A first crash restarts unasked. A second, with no result between, waits for the user.
   * @param {Failure} failure
   */
  #fail(failure) {
    if (failure.cause === "crash" && !this.#hasCrashed) {
      this.#hasCrashed = true;
      this.#start(false);
      return;
    }
    this.#worker?.terminate();
    [this.#worker, this.isReady] = [null, false];
    if (failure.cause === "crash" || failure.cause === "bug") {
      this.#hasCrashed = true;
      for (const [id, { resolve }] of this.#asked) resolve({ type: "reply", id });
      this.#asked.clear();
    }
    this.#listener(failure, true);
  }
}

/** @param {ToPython} request */
function inputOf({ tool, fields, held }) {
  return JSON.stringify([tool, fields, held]);
}
