// Compiles the Python files in zip archives with Pyodide itself, so that the bytecode matches.
// Usage: node compile.mjs PYODIDE_FOLDER OPTIMISATION ARCHIVE...

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const COMPILER = `
import ast, importlib.util, io, marshal, zipfile

def without_notes(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef)):
            # A dataclass with no docstring works one out as it is imported, which is slow.
            if ast.get_docstring(node):
                node.body[0].value.value = "-"
    return tree

def compiled(data, optimisation):
    source, output = zipfile.ZipFile(io.BytesIO(data.to_bytes())), io.BytesIO()
    with zipfile.ZipFile(output, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".py"):
                tree = content if optimisation else without_notes(ast.parse(content, name))
                code = compile(tree, name, "exec", dont_inherit=True, optimize=optimisation)
                name += "c"
                content = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            target.writestr(name, content)
    return output.getvalue()

compiled
`;

const [folder, optimisation, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
// The columns of each instruction serve only to underline a traceback.
const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONNODEBUGRANGES: "1" } });
const compiled = pyodide.runPython(COMPILER);
for (const archive of archives) {
  const source = new Uint8Array(readFileSync(archive));
  writeFileSync(archive, compiled(source, Number(optimisation)).toJs());
}
