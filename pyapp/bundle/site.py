"""Assembling the static site.

All but the entry points sit in a folder named after their contents. So they can be cached for
ever, and a page never mixes the files of two versions.
"""

import json
from pathlib import Path, PurePosixPath

from pyapp.bundle import pins
from pyapp.bundle.archives import Files, files_in
from pyapp.bundle.cache import digest, trim
from pyapp.bundle.declarations import declarations
from pyapp.bundle.downloads import npm_files
from pyapp.bundle.openings import openings
from pyapp.bundle.programs import BuildError
from pyapp.bundle.runtime import on_demand_archives, package_files, starting_files

HERE = Path(__file__).parent
WEB = HERE / "web" if (HERE / "web").exists() else HERE.parent.parent / "web"

PAGE = "index.html"
SERVICE_WORKER = "service-worker.js"
TOP_LEVEL = (PAGE, SERVICE_WORKER, "manifest.webmanifest", "icons/", "credits.txt")
WORKER_SCRIPTS = [f"runtime/{name}.js" for name in ("worker", "python", "download", "unpack")]
STYLE_ORDER = {"tokens": -3, "base": -2, "controls": -1, "print": 1}
"""The other stylesheets are at 0, in alphabetical order."""
PLOTLY = "plotly-cartesian.min.js"
FONT = "files/inter-latin-wght-normal.woff2"
INVENTORY = "files.json"
"""Lists what a build wrote, so that the next one removes those files and no others."""


def site_files(is_draft: bool = False) -> Files:
    """A draft is quicker to build, for development, and slower to start."""
    web = files_in(WEB, but=("types",))
    web = {path: content for path, content in web.items() if not path.endswith(".ts")}
    top = {path: web.pop(path) for path in [*web] if path.startswith(TOP_LEVEL)}
    plotly = npm_files(pins.PLOTLY, PLOTLY, "LICENSE")
    font = npm_files(pins.INTER, FONT, "LICENSE")
    top["credits.txt"] += b"\n\n".join([b"", plotly["LICENSE"], font["LICENSE"]])
    own = package_files()
    starting, on_demand = starting_files(own, is_draft), on_demand_archives(own)
    later = _by_content({f"{PurePosixPath(name).stem}.zip": on_demand[name] for name in on_demand})
    first, charts = _by_content(starting), _by_content({PLOTLY: plotly[PLOTLY]})
    runtime = first | later | charts
    needs = {
        "start": _listing(first),
        "onDemand": dict(zip(on_demand, _listing(later), strict=True)),
    }
    site = declarations(b"".join([top[PAGE], *web.values()]).decode())
    site["plotly"] = next(iter(charts))
    web = _with_one_stylesheet(web) | {
        **openings(own, is_draft),
        "inter.woff2": font[FONT],
        "site.json": json.dumps(site, ensure_ascii=False).encode(),
        "runtime/runtime.json": json.dumps(needs).encode(),
    }
    app = f"app/{_version(web)}"
    top[PAGE] = _page(top[PAGE].decode(), app, [*web]).encode()
    files = top | runtime | {f"{app}/{path}": content for path, content in web.items()}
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


def _by_content(files: Files) -> Files:
    return {f"runtime/{digest(data)[:12]}/{name}": data for name, data in files.items()}


def _with_one_stylesheet(web: Files) -> Files:
    sheets = [path for path in web if path.endswith(".css")]
    sheets.sort(key=lambda path: STYLE_ORDER.get(PurePosixPath(path).stem, 0))
    rest = {path: content for path, content in web.items() if path not in sheets}
    return rest | {"style.css": b"\n".join(web[path] for path in sheets)}


def _page(template: str, app: str, paths: list[str]) -> str:
    """Names every module up front, so that they download together and not import by import."""
    modules = (path for path in paths if path.endswith(".js") and path not in WORKER_SCRIPTS)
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
