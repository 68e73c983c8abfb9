"""Chromium and a local server, for the browser tests, the benchmarks and the pictures."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, BrowserType, Page, sync_playwright

from pyapp.bundle.server import Handler, Server

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
ONLY_LOCAL = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"
"""The tests watch the page's own requests; this stops the browser's."""
HOT_CODE_ONLY = "--js-flags=--wasm-tiering-budget=1000000000"
"""Optimising the rest of Python's WebAssembly is a quarter of a short visit's work."""
SETTLED = "main[data-state=done], main[data-state=error]"


class Closing(Handler):
    """No connection outlives the server, so stopping it really means offline."""

    protocol_version = "HTTP/1.0"


@contextmanager
def chromium(is_light: bool = False) -> Iterator[Browser]:
    """A light one suits many short visits, but its speed is not a user's."""
    with sync_playwright() as playwright:
        # The whole browser builds a window's toolbar for each context, even when headless.
        program = _find(playwright.chromium, ("chromium-headless-shell",) if is_light else ())
        args = [ONLY_LOCAL, HOT_CODE_ONLY] if is_light else [ONLY_LOCAL]
        with playwright.chromium.launch(executable_path=program, args=args) as browser:
            yield browser


def with_profile(browser: Browser, folder: str) -> BrowserContext:
    """Another browser, with caches on disk as a user's has. Ordinary contexts are incognito."""
    kind = browser.browser_type
    return kind.launch_persistent_context(folder, executable_path=_find(kind), args=[ONLY_LOCAL])


@contextmanager
def serving(folder: Path, handler: type[Handler] = Handler) -> Iterator[Server]:
    with Server(folder, handler=handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


def wait_for_result(page: Page) -> None:
    page.wait_for_selector(SETTLED, state="attached", timeout=120_000)


def wait_for_charts(page: Page) -> None:
    page.wait_for_selector(".canvas[aria-busy]", state="detached", timeout=120_000)


def _find(kind: BrowserType, preferred: tuple[str, ...] = ()) -> str:
    """The browser named in STACKWISE_CHROMIUM, or one on the PATH, or else Playwright's own."""
    on_path = filter(None, map(shutil.which, preferred + NAMES))
    found = os.environ.get("STACKWISE_CHROMIUM") or next(on_path, "")
    if not found and not Path(kind.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return found or kind.executable_path
