// Starts Pyodide with numpy and Stackwise. The worker and the tests under Node both start it here.

import { unpack } from "./unpack.js";

/**
 * @typedef {object} Session pyapp/app/session.py
 * @property {(request: string) => string} answer
 * @property {() => string} step
 * @property {() => boolean} is_working
 * @property {() => void} destroy
 */

/**
 * @param {Map<string, Promise<Response>>} files the runtime, by file name
 * @param {(name: string) => string} urlOf
 * @param {string[]} onDemand the names of what is left to `install`
 * @param {(url: string) => Promise<Spec>} [load] imports a module
 */
export async function startPython(files, urlOf, onDemand, load = (url) => import(url)) {
  /** @param {string} prefix */
  const named = (prefix) => String([...files.keys()].find((name) => name.startsWith(prefix)));
  /** @param {string} prefix */
  const fetched = (prefix) => /** @type {Promise<Response>} */ (files.get(named(prefix)));
  /** @param {string} name */
  const imported = (name) => fetched(name).then(() => load(urlOf(name)));

  const boot = async () => {
    const [loader, interpreter] = await Promise.all(
      ["pyodide.mjs", "pyodide.asm.mjs"].map(imported),
    );
    const lockFileContents = await (await fetched("pyodide-lock.json")).text();
    // Pyodide fetches as it boots, and hangs on a damaged file: it gets the checked ones instead.
    const { fetch } = globalThis;
    globalThis.fetch = async (url) =>
      (await files.get(String(url).split("/").pop() ?? "")) ?? Response.error();
    try {
      return await loader.loadPyodide({
        indexURL: urlOf("pyodide.asm.wasm").replace(/pyodide.asm.wasm$/, ""),
        stdLibURL: urlOf("python_stdlib.zip"),
        lockFileContents,
        createPyodideModule: interpreter.default,
      });
    } finally {
      globalThis.fetch = fetch;
    }
  };
  // `loadPackage` would unzip in Python, and load every extension module whether used or not.
  const [pyodide, libraries] = await Promise.all([boot(), fetched("libraries").then(unpack)]);
  const folder = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const [path, content] of libraries) {
    pyodide.FS.mkdirTree(`${folder}/${path.slice(0, path.lastIndexOf("/"))}`);
    pyodide.FS.writeFile(`${folder}/${path}`, content, { canOwn: true });
  }
  const wheel = `/tmp/${named("stackwise")}`;
  pyodide.FS.writeFile(wheel, new Uint8Array(await (await fetched("stackwise")).arrayBuffer()));
  // What is imported now lives for ever, so the garbage collector need never look at it.
  await pyodide.runPythonAsync(`
    import gc, importlib, site
    gc.disable()
    importlib.invalidate_caches()
    import micropip
    await micropip.install("emfs:${wheel}", deps=False)
    site.addsitedir("${folder}")
    import pyapp.app.session, pyapp.on_demand
    pyapp.on_demand.expect(${JSON.stringify(onDemand)})
    gc.freeze()
    gc.enable()
  `);
  return pyodide;
}

/**
 * Hands a downloaded library or data file to pyapp/on_demand.py.
 * @param {Spec} pyodide
 * @param {string} name
 * @param {Response} archive
 */
export async function install(pyodide, name, archive) {
  const path = `/tmp/${name.replaceAll("/", "-")}.zip`;
  pyodide.FS.writeFile(path, new Uint8Array(await archive.arrayBuffer()), { canOwn: true });
  pyodide.runPython(`pyapp.on_demand.install(*${JSON.stringify([name, path])})`);
}
