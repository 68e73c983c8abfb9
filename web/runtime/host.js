// What Python may ask of its worker: `Host` in pyapp/app/errands.py.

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
  return {
    /** @param {string} keys */
    look_up(keys) {
      /** @type {Errand} */
      const errand = { state: "working", answers: [], cancel() {} };
      lookUp(keys.split(" ").map(versioned)).then((answers) => {
        Object.assign(errand, { state: "done", answers });
        wake();
      });
      return errand;
    },
    /** @type {(key: string, solution: Spec) => void} */
    keep: (key, solution) => void keep(versioned(key), copyOf(solution)),
    hire: pool.hire.bind(pool),
    has_room: pool.hasRoom.bind(pool),
    /** @param {Spec} task */
    assign: (task) => pool.assign(copyOf(task)),
  };
}
