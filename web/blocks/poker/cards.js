// The four-colour deck: cards within a text, and a board and hands as large cards.

import { h, patch } from "../../dom.js";

/** @type {Record<string, string>} */
const SUITS = { "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };
const CARD = /[2-9TJQKA][♠♥♦♣]/g;
/** Cards in a row, but not a part of a name such as "K♠ing". */
const RUN = /(?<![A-Za-z0-9])((?:[2-9TJQKA][♠♥♦♣] ?)*[2-9TJQKA][♠♥♦♣])(?![a-z])/;

/**
 * The suit of a symbol such as "A♠", or "" for any other text.
 * @param {string} text
 */
export function suitOf(text) {
  return (text.length === 2 && SUITS[text[1]]) || "";
}

/**
 * A card's rank and suit. The stylesheet draws the suit, since phones turn its letter into emoji.
 * @param {string} symbol
 */
export function faceOf(symbol) {
  return [symbol[0], h("span", { class: "suit" }, symbol[1])];
}

/** @param {string} symbol */
function card(symbol) {
  return h("span", { class: `card ${suitOf(symbol)}` }, ...faceOf(symbol));
}

/**
 * A text with its cards drawn as cards. Its `textContent` stays the same.
 * @param {string} text
 */
export function rich(text) {
  return text.split(RUN).map((part, index) => {
    if (index % 2 === 0) return part;
    const gaps = part.split(CARD);
    const cards = (part.match(CARD) ?? []).flatMap((symbol, place) => [gaps[place], card(symbol)]);
    return h("span", { class: "cards" }, ...cards);
  });
}

/**
 * Sets an element's text, with its cards, and hides the element while it has none.
 * @param {HTMLElement} element
 * @param {string} [text]
 */
export function setRich(element, text = "") {
  if (element.textContent !== text) patch(element, ...rich(text));
  element.hidden = !text;
}

/**
 * Cards face up, followed by empty places up to `slots`.
 * @param {string[]} symbols
 * @param {number} [slots]
 */
export function dealt(symbols, slots = 0) {
  const empty = Array.from({ length: slots - symbols.length }, () =>
    h("span", { class: "card empty" }),
  );
  return h("span", { class: "dealt" }, ...symbols.map(card), ...empty);
}

/**
 * @param {Actions} actions
 * @returns {Widget<CardRow>}
 */
export function cardrow(actions) {
  /** @param {CardGroup} group */
  const draw = ({ label, cards, detail, slots, command }) =>
    h(
      command ? "button" : "div",
      {
        class: "card-group",
        ...(command && { type: "button", onclick: () => actions.run(command) }),
      },
      label && h("span", { class: "detail" }, label),
      dealt(cards, slots),
      detail && h("span", { class: "about-cards" }, ...rich(detail)),
    );
  const element = h("section");
  return { element, update: ({ groups }) => patch(element, ...groups.map(draw)) };
}
