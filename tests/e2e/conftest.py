import os

import pytest
from playwright.sync_api import expect

from scripts.browsing import chromium, serving
from tests.e2e.native import WORKERS, NativePython
from tests.e2e.spare_tabs import SpareTabs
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
def spare_tabs(browser, site):
    with serving(site, NativePython) as server:
        yield SpareTabs(browser, server.address)


@pytest.fixture
def visit(request, browser, address, spare_tabs):
    """Makes a first-time visitor. The options are those of Playwright's `new_context`.

    It has a spare tab and native Python, unless the test is marked `cold` or has its own server.
    """
    is_cold = request.node.get_closest_marker("cold") or os.environ.get("STACKWISE_COLD")
    visitors, contexts = [], []

    def visit(own_address=None, **options):
        if own_address or is_cold:
            contexts.append(browser.new_context(**USUAL | options))
            visitors.append(Visitor(contexts[-1], own_address or address))
            visitors[-1].watch_requests()
        else:
            visitors.append(spare_tabs.lend(USUAL | options))
        return visitors[-1]

    yield visit
    for context in contexts:
        context.close()
    spare_tabs.take_back()
    WORKERS.clear()
    problems = [problem for visitor in visitors for problem in visitor.problems]
    for visitor in visitors:
        visitor.problems.clear()
    assert problems == []


@pytest.fixture
def app(visit):
    return visit()
