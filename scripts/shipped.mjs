// Runs a Python script under Node on the runtime of a built site, started as the page starts it.
// Usage: node scripts/shipped.mjs SITE SCRIPT [--bare]. The script can import `tests`, and its last
// expression is printed. What the page loads on demand is installed, unless `--bare` is given.

import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { install, startPython } from "../web/runtime/python.js";

/**
 * @param {string} site
 * @param {boolean} [isBare] whether to leave out what the page loads on demand
 */
export async function shippedPython(site, isBare = false) {
  const [version] = readdirSync(resolve(site, "app"));
  /** @type {RuntimeFiles} */
  const { start, onDemand } = JSON.parse(
    readFileSync(resolve(site, "app", version, "runtime/runtime.json"), "utf8"),
  );
  /** @param {string} path */
  const opened = async (path) => new Response(new Uint8Array(await readFile(resolve(site, path))));
  const paths = new Map(start.map(({ path }) => [basename(path), resolve(site, path)]));
  const pyodide = await startPython(
    new Map([...paths].map(([name, path]) => [name, opened(path)])),
    (name) => String(paths.get(name)),
    Object.keys(onDemand),
    "pyapp.app.session",
    (path) => import(pathToFileURL(path).href),
  );
  for (const [name, { path }] of isBare ? [] : Object.entries(onDemand))
    await install(pyodide, name, await opened(path));
  const tests = fileURLToPath(new URL("../tests", import.meta.url));
  pyodide.FS.mkdirTree("/project/tests");
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: tests }, "/project/tests");
  pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.append('/project')");
  return pyodide;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [site, script, option] = process.argv.slice(2);
  const pyodide = await shippedPython(site, option === "--bare");
  try {
    console.log(pyodide.runPython(readFileSync(script, "utf8")) ?? "");
  } catch (error) {
    console.error(String(error));
    process.exitCode = 1;
  }
}
