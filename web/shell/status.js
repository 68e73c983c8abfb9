// What the page is doing: `<main data-state>`, and the bar with progress, Stop and Retry.

import { button, byId, h, setText } from "../dom.js";
import { say } from "../words.js";

// Quicker work shows no bar at all.
const QUIET_MS = 250;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const bar = byId("status");
const text = h("span");
const meter = h("progress", { max: 1 });
let act = () => {};
const control = button("", () => act());
bar.append(h("div", { class: "progress" }, text, meter), control);
let timer = 0;
let isBusy = false;

/**
 * @typedef {object} Details
 * @property {string} message
 * @property {boolean} [isPrompt] for input that is missing, and not wrong
 * @property {number} [fraction] NaN while it is unknown
 * @property {{ label: string, act: () => void, isMain?: boolean } | null} [offer]
 */

/**
 * Draws the store's status.
 * @param {import("../app.js").App} app
 */
export function drawStatus(app) {
  const { store, engine, results } = app;
  const { failure, loading, update } = store.work;
  const resume = () => engine.tell("resume");
  switch (store.status) {
    case "failed": {
      const message = describeFailure(/** @type {Failure} */ (failure));
      const retry = () => {
        store.report({ failure: null, loading: { fraction: 0 } });
        engine.retry();
      };
      announce(message);
      return setStatus("error", { message, offer: { label: say("Retry"), act: retry } });
    }
    case "loading":
      return setStatus("loading", describeLoading(loading?.fraction ?? 0, loading?.extra));
    case "working":
      return setStatus("working", {
        message: update?.state === "working" ? String(update.progress?.label) : say("Working…"),
        fraction: update?.state === "working" ? update.progress?.fraction : Number.NaN,
        offer: { label: say("Stop"), act: () => engine.tell("stop") },
      });
    case "fetching":
      return setStatus("working", { message: say("Downloading…"), fraction: Number.NaN });
    case "linking":
      return setStatus("working");
    case "error":
      return setStatus("error", describeRefusal(app, /** @type {Refusal} */ (update?.error)));
    case "waiting": {
      const message = describeCost(/** @type {Cost} */ (update?.progress?.cost));
      announce(message);
      return setStatus("done", {
        message,
        offer: { label: say("Start"), act: resume, isMain: true },
      });
    }
    case "stopped": {
      const offer = { label: say("Continue"), act: resume };
      announce(results.sentence);
      return setStatus("done", { message: say("Stopped before the end."), offer });
    }
    case "done":
      announce(results.sentence);
      return setStatus("done");
  }
}

/**
 * @param {"loading" | "working" | "done" | "error"} state
 * @param {Details} [details] without any, the bar is hidden
 */
function setStatus(state, details) {
  const wasBusy = isBusy;
  isBusy = state === "working" && Boolean(details);
  main.dataset.state = state;
  if (!isBusy || !wasBusy) {
    clearTimeout(timer);
    if (!details && bar.contains(document.activeElement))
      byId("results").focus({ preventScroll: true });
    bar.hidden = !details || (isBusy && !bar.contains(document.activeElement));
    if (isBusy) timer = setTimeout(() => bar.removeAttribute("hidden"), QUIET_MS);
  }
  if (!details) return text.replaceChildren();
  const { message, fraction, offer } = details;
  bar.className = state === "error" ? `bar ${details.isPrompt ? "asking" : "failed"}` : "bar";
  setText(text, message);
  setText(control, offer?.label);
  control.className = offer?.isMain ? "primary" : "";
  act = offer?.act ?? (() => {});
  meter.hidden = fraction === undefined;
  meter.setAttribute("aria-label", message);
  if (Number.isFinite(fraction)) meter.value = Number(fraction);
  else meter.removeAttribute("value");
}

/**
 * Tells screen readers, once typing has paused.
 * @param {string} message
 */
export function announce(message) {
  clearTimeout(announcement);
  announcement = setTimeout(() => byId("announcer").replaceChildren(message), 500);
}
let announcement = 0;

/**
 * @param {number} fraction
 * @param {boolean} [isExtra] a file that is needed after the start
 */
function describeLoading(fraction, isExtra) {
  if (isExtra) return { message: say("Downloading…"), fraction };
  if (fraction >= 1) return { message: say("Starting Python…"), fraction: 0.9 };
  return { message: say("Downloading Python…"), fraction: 0.9 * fraction };
}

/**
 * @param {import("../app.js").App} app
 * @param {Refusal} refusal
 * @returns {Details}
 */
function describeRefusal(app, { field, message, is_unfinished: isPrompt }) {
  const box = app.form?.boxes.get(field);
  const label = box?.field.label ?? field;
  announce(`${label}: ${message}`);
  if (!box || box.element.hidden) return { message: `${label}: ${message}` };
  return {
    message: app.results.isEmpty
      ? say("There is no result yet.")
      : say("This result is out of date."),
    isPrompt,
    offer: {
      label: isPrompt ? say("Go to “{label}”", { label }) : say("Fix: {label}", { label }),
      act: () => app.goTo(field),
    },
  };
}

/** @param {Cost} cost */
function describeCost({ seconds, megabytes }) {
  const time =
    seconds < 90
      ? say("{count} seconds", { count: 5 * Math.ceil(seconds / 5) })
      : say("{count} minutes", { count: Math.round(seconds / 60) });
  const size = Math.max(1, Number(megabytes.toPrecision(2)) | 0);
  return say("This will take about {time} and {size} MB of memory.", { time, size });
}

/** @param {Failure} failure */
function describeFailure({ cause, detail }) {
  if (cause === "download") {
    return say("The file {name} is missing or damaged. Check the connection, then retry.", {
      name: detail,
    });
  }
  if (cause === "start") return say("Python did not start. Check the connection, then retry.");
  if (cause === "bug")
    return say("This could not be worked out, through a fault in Stackwise. Your input is kept.");
  return say("The calculation failed twice, perhaps for lack of memory. Your input is kept.");
}
