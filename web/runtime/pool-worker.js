// One worker of the pool. It is sent a task, or null to drop it, and says whenever it is free.

import { holdLock, Interpreter, turnTaker } from "./interpreter.js";
import { copyOf } from "./python.js";

const PATIENCE_MS = 60_000;

const python = new Interpreter();
const schedule = turnTaker(takeTurn);
/** @type {Uint8Array | null} */
let task = null;
/** @type {{ step(): Spec, destroy(): void } | null} `Task` in pyapp/app/errands.py */
let work = null;

addEventListener("message", ({ data }) => {
  if (!data) return task && finish();
  task = data;
  schedule();
});

python
  .start("pyapp.app.errands", () => {})
  .then(holdLock)
  // Without a lock, nobody would learn of this worker's death.
  .then((lock) => send(lock ? { type: "free", megabytes: 0, lock } : { type: "broken" }))
  .catch(() => send({ type: "broken" }));

/** @type {(message: FromPoolWorker, transfer?: Transferable[]) => void} */
const send = (message, transfer) => postMessage(message, { transfer });

function takeTurn() {
  if (!task) return;
  try {
    work ??= python.pyodide.runPython("pyapp.app.errands.Task")(task);
    const result = work?.step();
    if (!result) return schedule();
    const bytes = copyOf(result);
    result.destroy();
    finish(bytes);
  } catch (error) {
    recover(/** @type {{ type?: string }} */ (error));
  }
}

/** @param {Uint8Array} [result] */
function finish(result) {
  dropWork();
  task = null;
  send({ type: "free", megabytes: python.megabytes, result }, result && [result.buffer]);
}

function dropWork() {
  work?.destroy();
  work = null;
}

/**
 * A task that fails is done again by the pool's owner, which knows how to tell the user.
 * @param {{ type?: string }} error
 */
function recover(error) {
  if (Interpreter.isCrash(error)) return send({ type: "broken" });
  if (error.type !== "NotLoaded") return finish();
  const timeout = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
  Promise.race([python.load(python.missing, () => {}), timeout]).then(schedule, () =>
    send({ type: "broken" }),
  );
  dropWork();
}
