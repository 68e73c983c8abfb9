// Browsers may clear a site's storage: Safari does after seven days of use without a visit.

import { download } from "../blocks/sharing/export.js";
import { exportCollections } from "../state/collections.js";
import { WebStorage } from "../state/storage.js";
import { say, today } from "../words.js";

/**
 * @param {"persist" | "persisted"} question only the first may make the browser ask the user
 * @returns {Promise<boolean>} true once on a device, if the browser does not promise to keep things
 */
export async function isWarningDue(question) {
  const storage = new WebStorage(window);
  const isPromised = await navigator.storage?.[question]?.().catch(() => false);
  if (isPromised || storage.read("localStorage", "warned")) return false;
  return storage.write("localStorage", "warned", true);
}

export function clearingWarning() {
  return say(
    "This browser may clear what is saved here, as Safari does after a week without a visit. Export a copy to keep it safe.",
  );
}

export async function downloadExport() {
  download(`stackwise-saved-${today()}.json`, await exportCollections());
}
