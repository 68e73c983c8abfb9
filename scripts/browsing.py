"""Chromium and a local server, for the browser tests, the benchmarks and the pictures."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from pyapp.bundle.server import Handler, Server

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
SETTLED = "main[data-state=done], main[data-state=error]"


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        # The page's own requests are watched by the tests; this stops the browser's.
        only_local = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"
        browser = playwright.chromium.launch(executable_path=_find(playwright), args=[only_local])
        yield browser
        browser.close()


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


def _find(playwright: Playwright) -> str:
    """The browser named in STACKWISE_CHROMIUM, or one on the PATH, or else Playwright's own."""
    found = os.environ.get("STACKWISE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), "")
    if not found and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return found or playwright.chromium.executable_path
