// Files that were opened before Python could read them, kept so that a reload does not lose them.

import { database } from "../state/database.js";

const KEY = "opened";

/** @typedef {import("./editor.js").Job} Job */

/**
 * @param {Job[]} jobs all that wait
 * @returns {Promise<boolean>} whether they were kept
 */
export function keepWaiting(jobs) {
  const files = jobs.filter(({ event }) => event.files);
  return database.update("inbox", [[KEY, () => (files.length ? files : undefined)]]).then(
    () => true,
    () => false,
  );
}

/** @returns {Promise<Job[]>} */
export async function recallWaiting() {
  return /** @type {Job[] | undefined} */ (await database.get("inbox", KEY).catch(() => [])) ?? [];
}
