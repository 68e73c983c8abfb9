// Downloads the runtime, checks each file, and leaves it where the service worker will find it.

export class DownloadError extends Error {}

/**
 * Starts every download at once.
 * @param {SiteFile[]} files
 * @param {string} root the site's address
 * @param {RequestCache} cache
 * @param {(fraction: number) => void} report
 * @returns {Map<string, Promise<Response>>} by file name
 */
export function downloadAll(files, root, cache, report) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let [received, reported, time] = [0, 0, 0];
  /** @param {number} bytes */
  const count = (bytes) => {
    received += bytes;
    const isNews = received - reported > total / 50 || performance.now() - time > 100;
    if (received < total && !isNews) return;
    [reported, time] = [received, performance.now()];
    report(received / total);
  };
  return new Map(
    files.map((file) => {
      const name = file.path.slice(file.path.lastIndexOf("/") + 1);
      const checked = download(file, root, cache, count).catch(() => {
        throw new DownloadError(name);
      });
      return [name, checked];
    }),
  );
}

/**
 * @param {SiteFile} file
 * @param {string} root
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} count
 */
async function download(file, root, cache, count) {
  const response = await fetch(root + file.path, { cache });
  if (!response.ok) throw new Error("missing");
  // The service worker marks what it has checked.
  if (response.headers.get("x-sha256") === file.hash) {
    count(file.size);
    return response;
  }
  const bytes = await bodyOf(response, file.size, count);
  // Plain http has no `subtle`, and there the size must do.
  if (crypto.subtle && (await hashOf(bytes)) !== file.hash) throw new Error("damaged");
  const checked = new Blob([bytes]);
  stash(root, file, checked);
  // Only WebAssembly's type is ever looked at, and a host may have it wrong.
  return new Response(checked, { headers: { "content-type": "application/wasm" } });
}

/**
 * @param {Response} response
 * @param {number} size
 * @param {(bytes: number) => void} count
 */
async function bodyOf(response, size, count) {
  const bytes = new Uint8Array(size);
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  let received = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    bytes.set(part.value, received);
    received += part.value.length;
    count(part.value.length);
  }
  if (received !== size) throw new Error("cut short");
  return bytes;
}

/** @param {BufferSource} bytes */
async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} root
 * @param {SiteFile} file
 * @param {Blob} contents
 */
async function stash(root, file, contents) {
  try {
    const cache = await caches.open(`stackwise ${root} downloads`);
    await cache.put(
      root + file.path,
      new Response(contents, { headers: { "x-sha256": file.hash } }),
    );
  } catch {
    // Storage is full or forbidden: the site still works online.
  }
}
