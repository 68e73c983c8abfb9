"""Runs the benchmarks named, or all of them, and prints their rows as Markdown."""

import argparse
import importlib
import os
import platform
import tempfile
from pathlib import Path

from pyapp.bundle.site import build_site
from scripts.benchmarks.harness import Bench
from scripts.browsing import chromium, serving

NOT_BENCHMARKS = ("__init__", "__main__", "harness", "timing")


def main() -> None:
    paths = sorted(Path(__file__).parent.glob("*.py"))
    known = [path.stem for path in paths if path.stem not in NOT_BENCHMARKS]
    parser = argparse.ArgumentParser("build.py bench")
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(known)}")
    names = parser.parse_args().names or known
    if unknown := set(names) - set(known):
        parser.error(f"no such benchmark: {', '.join(unknown)}. Use: {', '.join(known)}")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        build_site(Path(folder))
        machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
        print(f"{machine}, Python {platform.python_version()}, Chromium {browser.version}")
        with serving(Path(folder)) as server:
            for name in names:
                report(name, Bench(browser, Path(folder), server.address))


def report(name: str, bench: Bench) -> None:
    print(f"\n## {name}\n\n| what | ours | peer | target | met |\n|---|---|---|---|---|")
    for row in importlib.import_module(f"scripts.benchmarks.{name}").measure(bench):
        met = {True: "yes", False: "**no**", None: ""}[row.met]
        print(f"| {row.what} | {row.ours} | {row.peer} | {row.target} | {met} |", flush=True)
    bench.page.context.close()


if __name__ == "__main__":
    main()
