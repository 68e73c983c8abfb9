// The page's own sentences. They share Python's catalogue, where the English is the key.

import { WebStorage } from "./state/storage.js";

const storage = new WebStorage(window);

/** @type {Site["words"]} */
let catalogues = {};

/** @type {Language} */
export let language = preferredLanguage();

function preferredLanguage() {
  const wishes = [
    storage.recall("language"),
    storage.recall("language", 1),
    ...navigator.languages,
  ];
  const known = wishes.find((wish) => /^(en|ja)\b/.test(String(wish)));
  return String(known).startsWith("ja") ? "ja" : "en";
}

/** @param {Site["words"]} words */
export function learn(words) {
  catalogues = words;
}

export function switchLanguage() {
  language = language === "ja" ? "en" : "ja";
  storage.write("sessionStorage", "language", language);
  storage.write("localStorage", "language", language);
}

/**
 * @param {string} template a literal, so that the tests can find it
 * @param {Record<string, string | number>} [values]
 */
export function say(template, values = {}) {
  const text = catalogues[language]?.[template] ?? template;
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));
}

/**
 * A message that stays on screen, in the present language.
 * @param {Phrase} phrase
 */
export function worded(phrase) {
  if (typeof phrase === "string") return phrase;
  return typeof phrase === "function" ? phrase() : phrase[language];
}

/** Translates the text of the elements marked `data-say`. */
export function translateMarkup() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-say]")) {
    const english = element.getAttribute("data-say") || String(element.textContent).trim();
    element.setAttribute("data-say", english);
    element.textContent = say(english);
  }
}

/** As 2024-01-31, on the device's own clock. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}
