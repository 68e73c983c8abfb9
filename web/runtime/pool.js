// More Pythons, for the items of a map. The worker that owns the pool works on items too, so the
// pool may be empty, and a task that fails here is simply done there.

const MOST_WORKERS = 8;
const MOST_ON_A_PHONE = 3;
const PYTHON_MEGABYTES = 100;
const SHARE_OF_MEMORY = 0.25;
// WebAssembly memory never shrinks, so a worker that has grown is ended as soon as it is idle.
const LARGE_MEGABYTES = 150;
const IDLE_MS = { large: 2000, small: 60_000 };

/**
 * How many Pythons the device can bear, counting the first.
 * @param {{ hardwareConcurrency?: number, deviceMemory?: number, userAgent: string }} device
 * @param {number} megabytes what each needs for its item
 */
export function workersFor({ hardwareConcurrency = 2, deviceMemory, userAgent }, megabytes) {
  // Only Chromium tells its memory, and a phone kills a greedy tab without warning.
  const isPhone = /Mobi|Android/.test(userAgent);
  const gigabytes = Math.min(deviceMemory ?? (isPhone ? 2 : 4), isPhone ? 4 : 16);
  const fitting = Math.floor((1024 * gigabytes * SHARE_OF_MEMORY) / (PYTHON_MEGABYTES + megabytes));
  const most = isPhone ? MOST_ON_A_PHONE : MOST_WORKERS;
  return Math.max(1, Math.min(hardwareConcurrency, fitting, most));
}

/** @typedef {{ worker: Worker, isFree: boolean, errand?: Errand, timer?: number }} Member */

export class Pool {
  /** @type {Set<Member>} */
  #members = new Set();
  /** Each death may have been for want of memory, so it leaves the pool one smaller. */
  #deaths = 0;
  #wake;

  /** @param {() => void} wake called when a task has ended or a worker is free */
  constructor(wake) {
    this.#wake = wake;
  }

  /**
   * Starts workers until there are this many, or as many as fit.
   * @param {number} count
   * @param {number} megabytes
   */
  hire(count, megabytes) {
    while (this.#members.size < Math.min(count, this.#size(megabytes))) this.#start();
  }

  /** @param {number} megabytes */
  hasRoom(megabytes) {
    const members = [...this.#members];
    const busy = members.filter(({ errand }) => errand).length;
    return busy < this.#size(megabytes) && members.some(({ isFree }) => isFree);
  }

  /**
   * Only if there is room.
   * @param {Uint8Array} task
   * @returns {Errand}
   */
  assign(task) {
    const member = /** @type {Member} */ ([...this.#members].find(({ isFree }) => isFree));
    /** @type {Errand} */
    const errand = {
      state: "working",
      answers: [],
      cancel: () => member.errand === errand && member.worker.postMessage(null),
    };
    clearTimeout(member.timer);
    [member.isFree, member.errand] = [false, errand];
    member.worker.postMessage(task, [task.buffer]);
    return errand;
  }

  cancelAll() {
    for (const { errand } of this.#members) errand?.cancel();
  }

  /** @param {number} megabytes */
  #size(megabytes) {
    return workersFor(navigator, megabytes) - 1 - this.#deaths;
  }

  #start() {
    try {
      const worker = new Worker(new URL("pool-worker.js", import.meta.url), { type: "module" });
      const member = { worker, isFree: false };
      this.#members.add(member);
      worker.onmessage = ({ data }) => this.#hear(member, data);
      worker.onerror = (event) => {
        event.preventDefault(); // Or the page would take it for the death of this worker.
        this.#lose(member);
      };
    } catch {
      this.#deaths += 1;
    }
  }

  /**
   * @param {Member} member
   * @param {FromPoolWorker} message
   */
  #hear(member, message) {
    if (message.type === "broken") return this.#lose(member);
    if (message.lock) navigator.locks.request(message.lock, () => this.#lose(member));
    this.#settle(member, message.result);
    member.isFree = true;
    const wait = message.megabytes > LARGE_MEGABYTES ? IDLE_MS.large : IDLE_MS.small;
    member.timer = setTimeout(() => this.#end(member), wait);
  }

  /**
   * @param {Member} member
   * @param {Uint8Array} [result]
   */
  #settle(member, result) {
    const outcome = result ? { state: "done", answers: [result] } : { state: "failed" };
    Object.assign(member.errand ?? {}, outcome);
    member.errand = undefined;
    this.#wake();
  }

  /** @param {Member} member */
  #lose(member) {
    if (!this.#members.has(member)) return;
    this.#deaths += 1;
    this.#end(member);
    this.#settle(member);
  }

  /** @param {Member} member */
  #end(member) {
    this.#members.delete(member);
    member.worker.terminate();
  }
}
