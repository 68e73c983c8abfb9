// Brief messages at the foot of the screen.

import { button, byId, h } from "../dom.js";
import { say } from "../words.js";

const SHORTEST_MS = 2500;
const MS_PER_LETTER = 50;

/**
 * One with an offer stays until it is answered.
 * @param {string} text
 * @param {{ label: string, act: () => void }} [offer]
 */
export function toast(text, offer) {
  const kind = offer ? "offer" : "passing";
  const element = h("div", { class: `bar ${kind}` }, h("span", {}, text));
  byId("toasts").querySelector(`.${kind}`)?.remove();
  byId("toasts").append(element);
  if (offer) {
    const later = button(say("Later"), () => element.remove(), { class: "quiet" });
    element.append(later, button(offer.label, offer.act, { class: "primary" }));
  } else {
    setTimeout(() => element.remove(), SHORTEST_MS + MS_PER_LETTER * text.length);
  }
}
