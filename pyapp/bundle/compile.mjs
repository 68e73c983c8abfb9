// Compiles the Python files in a zip archive with Pyodide itself, so that the bytecode matches.
// Usage: node compile.mjs PYODIDE_FOLDER OPTIMISATION ARCHIVE

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const COMPILER = `
import importlib.util, io, marshal, zipfile

def compiled(data, optimisation):
    source, output = zipfile.ZipFile(io.BytesIO(data.to_bytes())), io.BytesIO()
    with zipfile.ZipFile(output, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=optimisation)
                name += "c"
                content = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            target.writestr(name, content)
    return output.getvalue()

compiled
`;

const [folder, optimisation, archive] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const compiled = (await loadPyodide({ indexURL: folder })).runPython(COMPILER);
const source = new Uint8Array(readFileSync(archive));
writeFileSync(archive, compiled(source, Number(optimisation)).toJs());
