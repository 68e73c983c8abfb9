import pytest
from playwright.sync_api import expect

from scripts.browsing import chromium, serving
from tests.e2e.visitor import TIMEOUT_MS, Visitor
from tests.e2e.warm import WarmPython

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
def warm_python(browser, address, site):
    return WarmPython(lambda: Visitor(browser.new_context(), address), site)


@pytest.fixture
def visit(request, browser, address, warm_python):
    """Makes a first-time visitor. The options are those of Playwright's `new_context`.

    The test's first page borrows the warm Python, unless the test is marked `cold`, has a server
    of its own or allows the service worker.
    """
    visitors = []

    def visit(own_address=None, **options):
        is_cold = own_address or "service_workers" in options
        warm = None if is_cold or request.node.get_closest_marker("cold") else warm_python
        context = browser.new_context(**USUAL | options)
        visitors.append(Visitor(context, own_address or address, warm))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    problems = [problem for visitor in visitors for problem in visitor.problems]
    assert problems + warm_python.take_back() == []


@pytest.fixture
def app(visit):
    return visit()
