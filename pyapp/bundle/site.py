"""Assembling the static site.

All but the entry points sit in a folder named after their contents. So they can be cached for
ever, and a page never mixes the files of two versions.
"""

import json
import posixpath
import re
from pathlib import Path, PurePosixPath

from pyapp.bundle import pins
from pyapp.bundle.archives import Files, files_in
from pyapp.bundle.cache import digest, trim
from pyapp.bundle.declarations import declarations
from pyapp.bundle.downloads import npm_files
from pyapp.bundle.manual import FOR_DEVELOPERS, manual_files, manual_pages
from pyapp.bundle.openings import openings
from pyapp.bundle.programs import BuildError
from pyapp.bundle.runtime import chart_files, on_demand_archives, package_files, starting_files
from pyapp.core.tool import all_tools

HERE = Path(__file__).parent
WEB = HERE / "web" if (HERE / "web").exists() else HERE.parent.parent / "web"

PAGE = "index.html"
SERVICE_WORKER = "service-worker.js"
TOP_LEVEL = (PAGE, SERVICE_WORKER, "manifest.webmanifest", "icons/", "credits.txt")
IMPORT = re.compile(r'^(?:import|export|}) [^"\n]*"(\.[^"]+)";$', re.MULTILINE)
STYLE_ORDER = {"tokens": -3, "base": -2, "controls": -1, "print": 1}
"""The other stylesheets are at 0, in alphabetical order."""
MANUAL_STYLES = ("tokens", "base", "navigation")
"""What the manual's pages share with the app's."""
PLOTLY = "plotly-cartesian.min.js"
IDB = "build/index.js"
FONT = "files/inter-latin-wght-normal.woff2"
INVENTORY = "files.json"
"""Lists what a build wrote, so that the next one removes those files and no others."""


def site_files(is_draft: bool = False) -> Files:
    """A draft is quicker to build, for development, and slower to start."""
    web = files_in(WEB, but=("types",))
    top = {path: web.pop(path) for path in [*web] if path.startswith(TOP_LEVEL)}
    styles = {PurePosixPath(path).stem: web.pop(path) for path in [*web] if path.endswith(".css")}
    plotly = npm_files(pins.PLOTLY, PLOTLY, "LICENSE")
    font = npm_files(pins.INTER, FONT, "LICENSE")
    idb = npm_files(pins.IDB, IDB, "LICENSE")
    web["idb.js"] = idb[IDB]
    top["credits.txt"] += b"\n\n".join([b"", plotly["LICENSE"], idb["LICENSE"], font["LICENSE"]])

    tools = [*all_tools()]
    pages = manual_pages(tools)
    manual = manual_files(pages, tools, web.pop("manual.html").decode()) | {
        "style.css": b"\n".join([*(styles[name] for name in MANUAL_STYLES), styles.pop("manual")]),
        "inter.woff2": font[FONT],
    }
    top |= {f"manual/{name}": content for name, content in manual.items()}

    own = package_files()
    runtime, needs = _runtime(own, is_draft)
    charts = _by_content({PLOTLY: plotly[PLOTLY]})
    titles = {page.name: page.title for page in pages if page.name not in FOR_DEVELOPERS}
    site = declarations(b"".join([top[PAGE], *web.values()]).decode(), titles)
    site["plotly"] = next(iter(charts))
    site["charts"] = {PurePosixPath(path).stem: path for path in chart_files(runtime)}
    in_order = sorted(styles, key=lambda name: STYLE_ORDER.get(name, 0))
    web |= openings(own, is_draft) | {
        "style.css": b"\n".join(styles[name] for name in in_order),
        "inter.woff2": font[FONT],
        "site.json": json.dumps(site, ensure_ascii=False, separators=(",", ":")).encode(),
        "runtime/runtime.json": json.dumps(needs).encode(),
    }
    app = f"app/{_version(web)}"
    top[PAGE] = _page(top[PAGE].decode(), app, web).encode()
    files = top | runtime | charts | {f"{app}/{path}": content for path, content in web.items()}
    listing = _listing({path: files[path] for path in files if path != SERVICE_WORKER})
    release = json.dumps({"version": _version(files), "files": listing})
    return files | {SERVICE_WORKER: f"const RELEASE = {release};\n".encode() + top[SERVICE_WORKER]}


def build_site(folder: Path, is_draft: bool = False) -> None:
    inventory = folder / INVENTORY
    if folder.is_file() or (folder.exists() and any(folder.iterdir()) and not inventory.exists()):
        raise BuildError(f"{folder} holds something other than a built site. Name a new folder.")
    files = site_files(is_draft)
    earlier: list[str] = json.loads(inventory.read_bytes()) if inventory.exists() else []
    folder.mkdir(parents=True, exist_ok=True)
    inventory.write_text(json.dumps(sorted({*earlier, *files})))
    # The entry points go last, so that a site being served never names a file that it lacks.
    for path in sorted(files, key=lambda path: path in (PAGE, SERVICE_WORKER)):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(files[path])
    for path in set(earlier) - set(files):
        _remove(folder, PurePosixPath(path))
    inventory.write_text(json.dumps(sorted(files)))
    trim()


def _runtime(own: Files, is_draft: bool) -> tuple[Files, dict[str, object]]:
    """Python's files, and the worker's list of those that it needs at the start or on demand."""
    first = _by_content(starting_files(own, is_draft))
    archives, charts = on_demand_archives(own), chart_files(own)
    later = _by_content({f"{PurePosixPath(name).name}.zip": archives[name] for name in archives})
    later |= _by_content({PurePosixPath(name).name: charts[name] for name in charts})
    on_demand = dict(zip(archives | charts, _listing(later), strict=True))
    files = first | later
    return files, {"start": _listing(first), "onDemand": on_demand, "version": _version(files)}


def _by_content(files: Files) -> Files:
    return {f"runtime/{digest(data)[:12]}/{name}": data for name, data in files.items()}


def _page(template: str, app: str, web: Files) -> str:
    """Names the first modules up front, so that they download together and not import by import."""
    modules = ["main.js"]
    for module in modules:
        names = IMPORT.findall(web[module].decode())
        paths = (posixpath.normpath(posixpath.join(module, "..", name)) for name in names)
        modules += [path for path in dict.fromkeys(paths) if path not in modules]
    links = [f'<link rel="modulepreload" href="{app}/{path}">' for path in modules]
    return template.replace('"app/', f'"{app}/').replace("<!-- modules -->", "\n    ".join(links))


def _listing(files: Files) -> list[dict[str, object]]:
    return [{"path": path, "size": len(data), "hash": digest(data)} for path, data in files.items()]


def _version(files: Files) -> str:
    return digest(json.dumps(_listing(files)).encode())[:12]


def _remove(folder: Path, path: PurePosixPath) -> None:
    if not (folder / path).resolve().is_relative_to(folder.resolve()):
        return
    (folder / path).unlink(missing_ok=True)
    for parent in path.parents[:-1]:
        if (folder / parent).is_dir() and not any((folder / parent).iterdir()):
            (folder / parent).rmdir()
