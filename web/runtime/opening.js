// Each tool's opening example, solved by the build, to show while Python loads.

/**
 * @param {string} tool
 * @param {Language} language
 * @returns {Promise<View | null>} null if it cannot be had, and then Python's own will do
 */
export async function openingView(tool, language) {
  try {
    const address = new URL(`../openings/${tool}.${language}.json`, import.meta.url);
    return await (await fetch(address)).json();
  } catch {
    return null;
  }
}
