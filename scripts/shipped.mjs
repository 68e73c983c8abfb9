// Runs a Python script under Node on the runtime of a built site, started as the page starts it.
// Usage: node scripts/shipped.mjs SITE SCRIPT. The script can import `tests`, and its last
// expression is printed.

import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { startPython } from "../web/python.js";

/** @param {string} site */
export async function shippedPython(site) {
  const entries = readdirSync(resolve(site, "runtime"), { recursive: true, encoding: "utf8" });
  const files = entries.filter((path) => basename(path).includes("."));
  const paths = new Map(files.map((path) => [basename(path), resolve(site, "runtime", path)]));
  const pyodide = await startPython(
    new Map(
      [...paths].map(([name, path]) => [
        name,
        readFile(path).then((data) => new Response(new Uint8Array(data))),
      ]),
    ),
    (name) => String(paths.get(name)),
    (path) => import(pathToFileURL(path).href),
  );
  const tests = fileURLToPath(new URL("../tests", import.meta.url));
  pyodide.FS.mkdirTree("/project/tests");
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: tests }, "/project/tests");
  pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.append('/project')");
  return pyodide;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [site, script] = process.argv.slice(2);
  const pyodide = await shippedPython(site);
  try {
    console.log(pyodide.runPython(readFileSync(script, "utf8")) ?? "");
  } catch (error) {
    console.error(String(error));
    process.exitCode = 1;
  }
}
