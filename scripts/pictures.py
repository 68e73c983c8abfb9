"""Redraws the committed pictures: the README's screenshot and the app's icons."""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from pyapp.bundle.site import WEB, build_site
from scripts.browsing import chromium, serving, wait_for_result

ROOT = Path(__file__).parent.parent
ICON_SIZES = (192, 512)


def draw_icons(browser: Browser) -> None:
    """Phones crop an icon to their own shape, so these have square corners and a wider margin."""
    drawing = (WEB / "icons" / "icon.svg").read_text()
    for size in ICON_SIZES:
        with browser.new_page(viewport={"width": size, "height": size}) as page:
            page.set_content(f'<body style="margin: 8%; background: #0b66a6">{drawing}</body>')
            page.screenshot(path=WEB / "icons" / f"icon-{size}.png")


def draw_screenshot(browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as folder:
        build_site(Path(folder))
        with (
            serving(Path(folder)) as server,
            browser.new_page(viewport={"width": 1280, "height": 800}, locale="en") as page,
        ):
            page.goto(f"{server.address}#/preflop")
            wait_for_result(page)
            page.wait_for_selector("[data-readiness=ready]")
            page.wait_for_selector("#toasts > *", state="detached")
            page.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    with chromium() as opened:
        draw_icons(opened)
        draw_screenshot(opened)
