// Forwards requests to Python, and steps its work while no request is waiting.

import { DownloadError } from "./download.js";
import { hostOf } from "./host.js";
import { holdLock, Interpreter, turnTaker } from "./interpreter.js";
import { clear, receive } from "./library.js";
import { Pool } from "./pool.js";
import { forgetAll } from "./solutions.js";

const ABOUT_THE_RUN = ["show", "stop", "resume"];
/** Work that only waits for the pool still reports, or the page would take it for hung. */
const IDLE_MS = 100;

const python = new Interpreter();
// A retry skips the browser's cache, which may hold a damaged copy.
if (self.name === "retry") python.cache = "reload";
const schedule = turnTaker(takeTurn);
const pool = new Pool(schedule);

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
let idleTimer = 0;

// The worker starts before the page's modules, so its news waits until the page has spoken.
const pageListens = new Promise((resolve) => addEventListener("message", resolve, { once: true }));

addEventListener("message", ({ data }) => {
  if (data.type === "listening") return;
  if (data.type === "forget") return forgetAll();
  if (data.type === "parcels") return receive(data.parcels);
  if (data.type === "clear") return void clear().catch(() => {});
  if (data.type === "retry") {
    [python.cache, isStalled] = ["reload", false];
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
    const holding = holdLock();
    await python.start("pyapp.app.session", (fraction) => send({ type: "loading", fraction }));
    // Before any result, or the page would not load what it needs to draw one.
    const lock = await holding;
    renewSession();
    send({ type: "ready", lock });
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
  pool.cancelAll();
  const host = hostOf(pool, python.version, schedule);
  session = python.pyodide.runPython("pyapp.app.session.Session")(host);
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
    await python.load(name, report);
    repeatPostponed();
  } catch (error) {
    isStalled = postponed.length > 0;
    if (isStalled) send({ ...failureOf(error), extra: true });
  }
  downloading.delete(name);
}

function takeTurn() {
  clearTimeout(idleTimer);
  if (!session) return;
  const request = waiting.shift();
  if (request?.type === "show") shown = request;
  const isHeldUp = postponed.includes(shown);
  try {
    if (request && isHeldUp && ABOUT_THE_RUN.includes(request.type)) postponed.push(request);
    else if (request) send(session.answer(JSON.stringify(request)));
    else if (!isHeldUp && session.is_working()) send(session.step());
    if (waiting.length) schedule();
    else if (isHeldUp || !session.is_working()) return;
    else if (request || !session.is_idle()) schedule();
    else idleTimer = setTimeout(schedule, IDLE_MS);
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
    const { missing } = python;
    // Work that has raised an exception cannot go on, so it will start again.
    if (!request) renewSession();
    postponed.push(request ?? shown);
    loadOnDemand(missing);
    schedule();
    return;
  }
  session = null;
  send({ type: "failed", cause: Interpreter.isCrash(error) ? "crash" : "bug", detail: `${error}` });
}
