// What the browser keeps for us. It may be full or forbidden, and the page works without it.

const FORMAT = 1;

/** @param {string} name */
function keyOf(name) {
  return `stackwise:${FORMAT}:${new URL(".", location.href).pathname}:${name}`;
}

/**
 * This tab's value, or else the last lasting one from any tab.
 * @param {string} name
 * @returns {unknown}
 */
export function recall(name) {
  try {
    const text = sessionStorage.getItem(keyOf(name)) ?? localStorage.getItem(keyOf(name));
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {boolean} [lasting] whether it outlives the tab
 */
export function remember(name, value, lasting = true) {
  try {
    const text = JSON.stringify(value);
    sessionStorage.setItem(keyOf(name), text);
    if (lasting) localStorage.setItem(keyOf(name), text);
  } catch {
    // The link still holds the scenario.
  }
}
