// Downloads the runtime, checks each file, and leaves it where the service worker will find it.

export class DownloadError extends Error {}

/**
 * Starts every download at once.
 * @param {SiteFile[]} files
 * @param {string} root the site's address
 * @param {boolean} isRetry skips the browser's cache, which may hold a damaged copy
 * @param {(fraction: number) => void} report
 * @returns {Map<string, Promise<Uint8Array<ArrayBuffer>>>} by file name
 */
export function downloadAll(files, root, isRetry, report) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let [received, reported] = [0, 0];
  /** @param {number} bytes */
  const count = (bytes) => {
    received += bytes;
    if (received < total && performance.now() - reported < 50) return;
    reported = performance.now();
    report(received / total);
  };
  return new Map(
    files.map((file) => {
      const name = file.path.slice(file.path.lastIndexOf("/") + 1);
      const bytes = download(file, root, isRetry, count).catch(() => {
        throw new DownloadError(name);
      });
      return [name, bytes];
    }),
  );
}

/**
 * @param {SiteFile} file
 * @param {string} root
 * @param {boolean} isRetry
 * @param {(bytes: number) => void} count
 */
async function download(file, root, isRetry, count) {
  const url = new URL(file.path, root);
  const response = await fetch(url, { cache: isRetry ? "reload" : "default" });
  if (!response.ok || !response.body) throw new Error("missing");
  const [bytes, reader] = [new Uint8Array(file.size), response.body.getReader()];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    bytes.set(part.value, size);
    size += part.value.length;
    count(part.value.length);
  }
  if (size !== file.size) throw new Error("cut short");
  // What comes from the service worker has been checked, and plain http has no `subtle`.
  if (response.headers.get("x-sha256") === file.hash || !crypto.subtle) return bytes;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hash = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== file.hash) throw new Error("damaged");
  stash(root, url, new Response(bytes, { headers: { "x-sha256": hash } }));
  return bytes;
}

/**
 * @param {string} root
 * @param {URL} url
 * @param {Response} response
 */
async function stash(root, url, response) {
  try {
    await (await caches.open(`stackwise ${root} downloads`)).put(url, response);
  } catch {
    // Storage is full or forbidden: the site still works online.
  }
}
