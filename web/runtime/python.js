// Starts Pyodide with numpy and Stackwise. The worker and the tests under Node both start it here.

/**
 * @typedef {object} Session pyapp/app/session.py
 * @property {(request: string) => string} answer
 * @property {() => string} step
 * @property {() => boolean} is_working
 * @property {() => boolean} is_idle
 * @property {() => void} destroy
 */

/**
 * @param {Map<string, Promise<Response>>} files the runtime, by file name
 * @param {(name: string) => string} urlOf
 * @param {string[]} onDemand the names of what is left to `install`
 * @param {string} module the one of Stackwise to import
 * @param {(url: string) => Promise<Spec>} [load] imports a module
 */
export async function startPython(files, urlOf, onDemand, module, load = (url) => import(url)) {
  /** @param {string} prefix */
  const named = (prefix) => String([...files.keys()].find((name) => name.startsWith(prefix)));
  /** @param {string} prefix */
  const fetched = (prefix) => /** @type {Promise<Response>} */ (files.get(named(prefix)));
  /** @param {string} name */
  const imported = (name) => fetched(name).then(() => load(urlOf(name)));

  const standardLibrary = fetched("python_stdlib").then(inflate);

  const boot = async () => {
    const [loader, interpreter] = await Promise.all(
      ["pyodide.mjs", "pyodide.asm.mjs"].map(imported),
    );
    const lockFileContents = await (await fetched("pyodide-lock.json")).text();
    // Pyodide fetches as it boots, and hangs on a damaged file: it gets the checked ones instead.
    // The build adds `useFetch` to the loader.
    loader.useFetch(async (/** @type {URL} */ url) =>
      String(url).endsWith(".wasm")
        ? fetched("pyodide.asm.wasm")
        : new Response(await standardLibrary),
    );
    return loader.loadPyodide({
      indexURL: urlOf("pyodide.asm.wasm").replace(/pyodide.asm.wasm$/, ""),
      // With a scheme, it goes through `fetch` under Node as well.
      stdLibURL: "checked://python_stdlib.zip",
      lockFileContents,
      createPyodideModule: interpreter.default,
    });
  };
  // `loadPackage` would inflate in Python, and load every extension module whether used or not.
  const [pyodide, libraries, ownWheel] = await Promise.all([
    boot(),
    fetched("libraries").then(inflate),
    fetched("stackwise").then(inflate),
    standardLibrary,
  ]);
  const folder = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(libraries, "zip", { extractDir: folder });
  const wheel = `/tmp/${named("stackwise").replace(".deflate", "")}`;
  pyodide.FS.writeFile(wheel, ownWheel, { canOwn: true });
  // What is imported now lives for ever, so the garbage collector need never look at it.
  await pyodide.runPythonAsync(`
    import gc, importlib, site
    importlib.invalidate_caches()
    import micropip
    await micropip.install("emfs:${wheel}", deps=False)
    site.addsitedir("${folder}")
    import ${module}, pyapp.on_demand
    pyapp.on_demand.expect(${JSON.stringify(onDemand)})
    gc.freeze()
    gc.enable()
  `);
  pyodide.FS.unlink(wheel);
  return pyodide;
}

/**
 * The browser inflates several times faster than Python, and does it while Pyodide starts.
 * @param {Response} response
 */
async function inflate(response) {
  const stream = response.body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Hands a downloaded library or data file to pyapp/on_demand.py.
 * @param {Spec} pyodide
 * @param {string} name
 * @param {Response} archive
 */
export async function install(pyodide, name, archive) {
  const extractDir = pyodide.runPython("site.getsitepackages()[0]");
  const contents = await archive.arrayBuffer();
  // The page reads the charts too, so they come as they are.
  if (name.endsWith(".chart")) {
    pyodide.FS.mkdirTree(`${extractDir}/${name.slice(0, name.lastIndexOf("/"))}`);
    pyodide.FS.writeFile(`${extractDir}/${name}`, new Uint8Array(contents));
  } else pyodide.unpackArchive(contents, "zip", { extractDir });
  pyodide.runPython(`pyapp.on_demand.arrived(${JSON.stringify(name)})`);
}

/**
 * @param {Spec} bytes Python's, which last only for the call that passed them
 * @returns {Uint8Array}
 */
export function copyOf(bytes) {
  return bytes.toJs();
}
