// Forwards requests to Python, and steps its work while no request is waiting.

import { DownloadError, downloadAll } from "./download.js";
import { install, startPython } from "./python.js";

const ABOUT_THE_RUN = ["show", "stop", "resume"];
const root = new URL("../../..", import.meta.url).href;
// A retry skips the browser's cache, which may hold a damaged copy.
/** @type {RequestCache} */
let cache = self.name === "retry" ? "reload" : "default";

/** @type {RuntimeFiles} */
let files;
/** @type {Spec} */
let pyodide;
/** @type {import("./python.js").Session | null} */
let session = null;
/** @type {ToPython[]} */
let waiting = [];
/** @type {ToPython[]} requests that wait for a library or a data file */
let postponed = [];
/** @type {ToPython} the latest `show` that Python was given */
let shown;
/** @type {Set<string>} */
const downloading = new Set();
let isStalled = false;
let isScheduled = false;

// Timers are clamped, but a message to oneself is not, and it lets other messages in first.
const turns = new MessageChannel();
turns.port1.onmessage = takeTurn;

// The worker starts before the page's modules, so its news waits until the page has spoken.
const pageListens = new Promise((resolve) => addEventListener("message", resolve, { once: true }));

addEventListener("message", ({ data }) => {
  if (data.type === "listening") return;
  if (data.type === "retry") {
    [cache, isStalled] = ["reload", false];
    return repeatPostponed();
  }
  if (data.type === "show") dropSuperseded();
  waiting.push(data);
  schedule();
});

start();

/** @param {FromWorker | string} message */
function send(message) {
  if (message) pageListens.then(() => postMessage(message));
}

async function start() {
  try {
    const listing = await fetch("runtime.json", { cache });
    if (!listing.ok) throw new DownloadError("runtime.json");
    files = await listing.json();
    const downloads = downloadAll(files.start, root, cache, (fraction) =>
      send({ type: "loading", fraction }),
    );
    /** @param {string} name */
    const urlOf = (name) => root + files.start.find(({ path }) => path.endsWith(`/${name}`))?.path;
    const starting = startPython(downloads, urlOf, Object.keys(files.onDemand));
    [pyodide] = await Promise.all([starting, ...downloads.values()]);
    Object.assign(globalThis, { pyodide }); // For the console, and for the benchmarks.
    renewSession();
    announceReady();
    schedule();
  } catch (error) {
    send(failureOf(error));
  }
}

/** A new scenario replaces the last. After a failed download, it also ends the wait for Retry. */
function dropSuperseded() {
  waiting = waiting.filter(({ type }) => type !== "show");
  postponed = postponed.filter(({ type }) => !ABOUT_THE_RUN.includes(type));
  if (isStalled) for (const { id } of postponed.splice(0)) send({ type: "reply", id });
  isStalled = false;
}

function repeatPostponed() {
  waiting.unshift(...postponed.splice(0));
  schedule();
}

function renewSession() {
  session?.destroy();
  session = pyodide.runPython("pyapp.app.session.Session()");
}

/**
 * @param {unknown} error
 * @returns {Failure}
 */
function failureOf(error) {
  if (error instanceof DownloadError)
    return { type: "failed", cause: "download", detail: error.message };
  return { type: "failed", cause: "start", detail: String(error) };
}

/**
 * Downloads what Python found missing, and then repeats the requests that needed it.
 * @param {string} name
 */
async function loadOnDemand(name) {
  if (downloading.has(name)) return;
  downloading.add(name);
  /** @param {number} fraction */
  const report = (fraction) => {
    if (postponed.length) send({ type: "loading", fraction, extra: true });
  };
  try {
    report(0);
    const [archive] = downloadAll([files.onDemand[name]], root, cache, report).values();
    await install(pyodide, name, await archive);
    repeatPostponed();
  } catch (error) {
    isStalled = postponed.length > 0;
    if (isStalled) send({ ...failureOf(error), extra: true });
  }
  downloading.delete(name);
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
  const request = waiting.shift();
  if (request?.type === "show") shown = request;
  const isHeldUp = postponed.includes(shown);
  try {
    if (request && isHeldUp && ABOUT_THE_RUN.includes(request.type)) postponed.push(request);
    else if (request) send(session.answer(JSON.stringify(request)));
    else if (!isHeldUp && session.is_working()) send(session.step());
    if (waiting.length || (!isHeldUp && session.is_working())) schedule();
  } catch (error) {
    recover(/** @type {{ type?: string }} */ (error), request);
  }
}

/**
 * @param {{ type?: string }} error Pyodide gives a Python exception its `type`
 * @param {ToPython} [request] what Python was answering, unless it was stepping its work
 */
function recover(error, request) {
  if (error.type === "NotLoaded") {
    // Work that has raised an exception cannot go on, so it will start again.
    if (!request) renewSession();
    postponed.push(request ?? shown);
    loadOnDemand(pyodide.runPython("import sys; str(sys.last_exc)"));
    schedule();
    return;
  }
  session = null;
  // An error with no type is the interpreter itself dying.
  const isCrash = [undefined, "MemoryError"].includes(error.type);
  send({ type: "failed", cause: isCrash ? "crash" : "bug", detail: String(error) });
}
