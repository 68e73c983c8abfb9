import os

import pytest
from playwright.sync_api import expect

from scripts.browsing import chromium, serving
from tests.e2e.native import WORKERS, NativePython
from tests.e2e.visitor import TIMEOUT_MS, Visitor

USUAL = {
    "viewport": {"width": 1280, "height": 900},
    "locale": "en-GB",
    "permissions": ["clipboard-read", "clipboard-write"],
    # Saving the site for offline use is slow, so a test that needs it asks for it.
    "service_workers": "block",
}

expect.set_options(timeout=TIMEOUT_MS / 2)


@pytest.fixture(scope="session")
def browser():
    with chromium(is_light=True) as browser:
        yield browser


@pytest.fixture(scope="session")
def address(site):
    with serving(site) as server:
        yield server.address


@pytest.fixture(scope="session")
def native_address(site):
    with serving(site, NativePython) as server:
        yield server.address


@pytest.fixture
def visit(request, browser, address, native_address):
    """Makes a first-time visitor. The options are those of Playwright's `new_context`.

    Its Python is the native one, unless the test is marked `pyodide` or has a server of its own.
    """
    is_real = request.node.get_closest_marker("pyodide") or os.environ.get("STACKWISE_PYODIDE")
    visitors = []

    def visit(own_address=None, **options):
        context = browser.new_context(**USUAL | options)
        visitors.append(Visitor(context, own_address or (address if is_real else native_address)))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    WORKERS.clear()
    assert [problem for visitor in visitors for problem in visitor.problems] == []


@pytest.fixture
def app(visit):
    return visit()
