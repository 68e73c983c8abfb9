import pytest
from playwright.sync_api import expect

from scripts.browsing import chromium, serving
from tests.e2e.visitor import TIMEOUT_MS, Visitor

expect.set_options(timeout=TIMEOUT_MS / 2)


@pytest.fixture(scope="session")
def browser():
    with chromium(is_light=True) as browser:
        yield browser


@pytest.fixture(scope="session")
def address(site):
    with serving(site) as server:
        yield server.address


@pytest.fixture
def visit(browser, address):
    """Makes a first-time visitor. The options are those of Playwright's `new_context`."""
    visitors = []

    def visit(address=address, **options):
        usual = {
            "viewport": {"width": 1280, "height": 900},
            "locale": "en-GB",
            "permissions": ["clipboard-read", "clipboard-write"],
            # Saving the site for offline use is slow, so a test that needs it asks for it.
            "service_workers": "block",
        }
        visitors.append(Visitor(browser.new_context(**usual | options), address))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []


@pytest.fixture
def app(visit):
    return visit()
