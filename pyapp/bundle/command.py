"""`stackwise build DIR` and `stackwise serve`."""

import argparse
import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path

from pyapp.bundle.cache import cache_root
from pyapp.bundle.programs import BuildError
from pyapp.bundle.server import Server
from pyapp.bundle.site import build_site

USUAL_PORT = 8000


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("stackwise")
    commands = parser.add_subparsers(dest="command", required=True)
    build = commands.add_parser("build", description="Write the site to a folder.")
    build.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=Path("dist"))
    serve = commands.add_parser("serve", description="Serve the site on this computer.")
    serve.add_argument("folder", metavar="DIR", type=Path, nargs="?", help="where to build it")
    serve.add_argument("--port", type=int, help=f"default: {USUAL_PORT}, or else a free one")
    for command in (build, serve):
        command.add_argument(
            "--draft", action="store_true", help="build quickly, with no examples solved in advance"
        )
    options = parser.parse_args(arguments)
    folder = options.folder or cache_root() / "site"
    try:
        build_site(folder, options.draft)
        if options.command == "build":
            print(f"The site is in {folder}")
        else:
            _serve(folder, options.port)
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _serve(folder: Path, port: int | None) -> None:
    try:
        server = Server(folder, USUAL_PORT if port is None else port)
    except (OSError, OverflowError) as error:
        if port is not None:
            raise BuildError(f"Port {port} cannot be used ({error}). Choose another.") from None
        server = Server(folder)
    with server, contextlib.suppress(KeyboardInterrupt):
        print(f"Stackwise is at {server.address} (Ctrl+C stops it)", flush=True)
        server.serve_forever()
