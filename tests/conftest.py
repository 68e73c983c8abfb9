import os

import pytest

# Before numpy loads. Threads that wait for a busy core make a solve several times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from pyapp.bundle.site import build_site


def pytest_collection_modifyitems(items):
    """Parallel workers each take a run of tests, and then help the first with the browser tests.

    So the longest of those go to the last worker's own run, and none is left for the end.
    """
    items.sort(key=lambda test: test.path.name == "test_other_browsers.py")


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    """The built site: a quick draft, unless a chosen test needs more. Change only a copy of it."""
    folder = tmp_path_factory.mktemp("site")
    is_draft = not any("finished_site" in test.fixturenames for test in request.session.items)
    build_site(folder, is_draft)
    return folder


@pytest.fixture(scope="session")
def finished_site(site):
    """The site as it is published."""
    return site
