// How much room a text needs, without laying it out.

/**
 * The width in Latin letters. A Japanese character is about as wide as two.
 * @param {string} text
 */
export function lettersIn(text) {
  return [...text].reduce((sum, letter) => sum + (letter >= "\u2e80" ? 1.8 : 1), 0);
}
