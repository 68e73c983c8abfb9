// What is in the home page's box, kept across a reload. Files need IndexedDB, so all of it is there.

import { database } from "../state/database.js";

/** @typedef {{ text: string, files: File[], isSent: boolean }} Held */

export function recallHeld() {
  return /** @type {Promise<Held | undefined>} */ (database.get("inbox", 0).catch(() => undefined));
}

/**
 * @param {Held} held
 * @returns {Promise<boolean>} whether it was saved
 */
export function rememberHeld(held) {
  return database.update("inbox", [[0, () => held]]).then(
    () => true,
    () => false,
  );
}
