// Starts Pyodide with numpy and Stackwise. The worker and the tests under Node both start it here.

/**
 * @typedef {object} Session pyapp/core/session.py
 * @property {(request: string) => string} answer
 * @property {() => string} step
 * @property {() => boolean} is_working
 */

/**
 * @param {Map<string, Promise<Uint8Array<ArrayBuffer>>>} files the runtime, by file name
 * @param {(name: string) => string} urlOf
 * @param {(url: string) => Promise<Spec>} [load] imports a module
 */
export async function startPython(files, urlOf, load = (url) => import(url)) {
  /** @param {string} prefix */
  const named = (prefix) =>
    /** @type {string} */ ([...files.keys()].find((name) => name.startsWith(prefix)));
  /** @param {string} name */
  const imported = async (name) => {
    await files.get(name);
    return load(urlOf(name));
  };

  // Pyodide fetches for itself, and hangs on a damaged file: it gets the checked bytes instead.
  globalThis.fetch = async (url) => {
    const bytes = await files.get(String(url).split("/").pop() ?? "");
    const headers = { "content-type": "application/wasm" };
    return new Response(bytes, { status: bytes ? 200 : 404, headers });
  };

  const [loader, interpreter] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(imported));
  const pyodide = await loader.loadPyodide({
    indexURL: urlOf("pyodide.asm.wasm").replace(/pyodide.asm.wasm$/, ""),
    stdLibURL: urlOf("python_stdlib.zip"),
    lockFileContents: new TextDecoder().decode(await files.get("pyodide-lock.json")),
    createPyodideModule: interpreter.default,
  });
  await pyodide.loadPackage([urlOf(named("numpy")), urlOf(named("micropip"))], {
    messageCallback() {},
  });
  const wheel = `/tmp/${named("stackwise")}`;
  pyodide.FS.writeFile(wheel, await files.get(named("stackwise")));
  await pyodide.runPythonAsync(
    `import micropip; await micropip.install("emfs:${wheel}", deps=False)`,
  );
  return pyodide;
}
