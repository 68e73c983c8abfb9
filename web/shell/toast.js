// Brief messages at the foot of the screen.

import { button, byId, fill, h } from "../dom.js";
import { say, worded } from "../words.js";

const SHORTEST_MS = 2500;
const PASSING_OFFER_MS = 12_000;
const MS_PER_LETTER = 50;

/** @type {Map<HTMLElement, () => void>} how to draw each toast that is on screen */
const shown = new Map();

const dock = /** @type {HTMLElement} */ (byId("toasts").parentElement);
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--dock", `${dock.offsetHeight}px`);
}).observe(dock);

/**
 * One with an offer stays until it is answered, unless the offer is passing.
 * @param {Phrase} text
 * @param {{ label: Phrase, act?: () => void, isPassing?: boolean }} [offer] with nothing to do, it is
 *   only dismissed
 */
export function toast(text, offer) {
  const element = h("div", { class: offer ? "bar offer" : "bar passing" });
  const draw = () => {
    // A plain string cannot follow a switch of language, and a passing one need not stay.
    if (element.isConnected && typeof text === "string" && !offer) return remove(element);
    const answer = () => {
      remove(element);
      offer?.act?.();
    };
    fill(
      element,
      h("span", {}, worded(text)),
      offer?.act && button(say("Later"), () => remove(element), { class: "quiet" }),
      offer && button(worded(offer.label), answer, { class: "primary" }),
    );
  };
  draw();
  for (const other of shown.keys()) {
    const isReplaced = offer
      ? other.firstChild?.textContent === element.firstChild?.textContent
      : other.matches(".passing");
    if (isReplaced) remove(other);
  }
  shown.set(element, draw);
  byId("toasts").append(element);
  if (offer?.isPassing) setTimeout(() => remove(element), PASSING_OFFER_MS);
  if (!offer) setTimeout(() => remove(element), SHORTEST_MS + MS_PER_LETTER * worded(text).length);
}

export function rewordToasts() {
  for (const draw of shown.values()) draw();
}

/** @param {HTMLElement} element */
function remove(element) {
  element.remove();
  shown.delete(element);
}
