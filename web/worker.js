// Forwards requests to Python, and steps its work while no request is waiting.

import { DownloadError, downloadAll } from "./download.js";
import { startPython } from "./python.js";

/** @type {import("./python.js").Session | null} */
let session = null;
/** @type {ToPython[]} */
let waiting = [];
let isScheduled = false;

// Timers are clamped, but a message to oneself is not, and it lets other messages in first.
const turns = new MessageChannel();
turns.port1.onmessage = takeTurn;

// The worker starts before the page's modules, so its news waits until the page has spoken.
const pageListens = new Promise((resolve) => addEventListener("message", resolve, { once: true }));

addEventListener("message", ({ data }) => {
  if (data.type === "show") waiting = waiting.filter(({ type }) => type !== "show");
  waiting.push(data);
  schedule();
});

start();

/** @param {FromWorker | string} message */
function send(message) {
  if (message) pageListens.then(() => postMessage(message));
}

async function start() {
  const root = new URL("../..", import.meta.url).href;
  // A retry skips the browser's cache, which may hold a damaged copy.
  const cache = self.name === "retry" ? "reload" : "default";
  try {
    /** @type {SiteFile[]} */
    const files = await (await fetch("runtime.json", { cache })).json();
    const downloads = downloadAll(files, root, cache, (fraction) =>
      send({ type: "loading", fraction }),
    );
    /** @param {string} name */
    const urlOf = (name) => root + files.find(({ path }) => path.endsWith(`/${name}`))?.path;
    const [pyodide] = await Promise.all([startPython(downloads, urlOf), ...downloads.values()]);
    Object.assign(globalThis, { pyodide }); // For the console, and for the benchmarks.
    session = pyodide.runPython("from pyapp.app.session import Session; Session()");
    announceReady();
    schedule();
  } catch (error) {
    const isDownload = error instanceof DownloadError;
    send({
      type: "failed",
      cause: isDownload ? "download" : "start",
      detail: isDownload ? error.message : String(error),
    });
  }
}

/** The lock is held for life, so the page learns at once if the browser kills the worker. */
function announceReady() {
  const lock = `stackwise worker ${Math.random()}`;
  const holding = navigator.locks?.request(
    lock,
    () => new Promise(() => send({ type: "ready", lock })),
  );
  (holding ?? Promise.reject()).catch(() => send({ type: "ready", lock: "" }));
}

function schedule() {
  if (!isScheduled && session) turns.port2.postMessage(null);
  isScheduled = Boolean(session);
}

function takeTurn() {
  isScheduled = false;
  if (!session) return;
  try {
    const request = waiting.shift();
    if (request) send(session.answer(JSON.stringify(request)));
    else if (session.is_working()) send(session.step());
    if (waiting.length || session.is_working()) schedule();
  } catch (error) {
    session = null;
    // Pyodide gives a Python exception its `type`. Anything else is the interpreter itself dying.
    const isCrash = [undefined, "MemoryError"].includes(
      /** @type {{ type?: string }} */ (error).type,
    );
    send({ type: "failed", cause: isCrash ? "crash" : "bug", detail: String(error) });
  }
}
