// What Python may ask of its worker: `Host` in pyapp/app/errands.py.

import { changes, serve } from "./library.js";
import { copyOf } from "./python.js";
import { keep, lookUp } from "./solutions.js";

/**
 * @param {import("./pool.js").Pool} pool
 * @param {string} version of Python's files, so that no other build's solution is ever found
 * @param {() => void} wake
 */
export function hostOf(pool, version, wake) {
  /** @param {string} key */
  const versioned = (key) => `${version} ${key}`;
  /** @param {Promise<Uint8Array[]>} answering */
  const errandFor = (answering) => {
    /** @type {Errand} */
    const errand = { state: "working", answers: [], cancel() {} };
    answering
      .then(
        (answers) => Object.assign(errand, { state: "done", answers }),
        () => Object.assign(errand, { state: "failed" }),
      )
      .then(wake);
    return errand;
  };
  return {
    /** @param {string} keys */
    look_up: (keys) => errandFor(lookUp(keys.split(" ").map(versioned))),
    /** @type {(key: string, solution: Spec) => void} */
    keep: (key, solution) => void keep(versioned(key), copyOf(solution)),
    hire: pool.hire.bind(pool),
    has_room: pool.hasRoom.bind(pool),
    /** @param {Spec} task */
    assign: (task) => pool.assign(copyOf(task)),
    /** @type {(request: string, data: Spec) => Errand} */
    library: (request, data) => errandFor(serve(JSON.parse(request), copyOf(data))),
    library_changes: () => changes,
  };
}
