// Unpacks the libraries. The browser inflates them several times faster than Python would.

/**
 * The format is that of `packed` in pyapp/bundle/archives.py.
 * @param {Response} response
 * @returns {Promise<[string, Uint8Array][]>} paths and contents
 */
export async function unpack(response) {
  const stream = response.body?.pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.entries(sizes).map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}
