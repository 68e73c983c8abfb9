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

/**
 * @param {"loading" | "working" | "done" | "error"} state
 * @param {object} [details] without any, the bar is hidden
 * @param {string} details.message
 * @param {number} [details.fraction] NaN while it is unknown
 * @param {{ label: string, act: () => void } | null} [details.offer]
 */
export function setStatus(state, details) {
  const wasWorking = main.dataset.state === "working";
  main.dataset.state = state;
  if (state !== "working" || !wasWorking) {
    clearTimeout(timer);
    if (!details && bar.contains(document.activeElement))
      byId("results").focus({ preventScroll: true });
    bar.hidden = !details || (state === "working" && !bar.contains(document.activeElement));
    if (state === "working") timer = setTimeout(() => bar.removeAttribute("hidden"), QUIET_MS);
  }
  if (!details) return;
  const { message, fraction, offer } = details;
  bar.className = state === "error" ? "bar failed" : "bar";
  setText(text, message);
  setText(control, offer?.label);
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

/** @param {Failure} failure */
export function describeFailure({ cause, detail }) {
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
