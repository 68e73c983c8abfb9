import hashlib
import os
import pickle

import pytest

# Before numpy loads. Threads that wait for a busy core make a solve several times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pyapp
from pyapp.bundle.site import build_site


def pytest_collection_modifyitems(config, items):
    """Parallel workers each take an equal run of tests, and then help each other from the end.

    So each run starts with a share of the slow ones, and only quick ones are left for the end.
    """
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    slow = [test for test in items if test.path.parent.name in ("bundle", "e2e")]
    quick = [test for test in items if test.path.parent.name not in ("bundle", "e2e")]
    size = -(-len(quick) // workers)
    items[:] = [
        test
        for worker in range(workers)
        for test in slow[worker::workers] + quick[worker * size : (worker + 1) * size]
    ]


@pytest.fixture(scope="session")
def run_once(tmp_path_factory, worker_id):
    """`pyapp.run`, for scenarios that the cases and several releases' records have in common."""
    base = tmp_path_factory.getbasetemp()
    folder = base if worker_id == "master" else base.parent

    def run(tool, /, **fields):
        path = folder / hashlib.sha256(repr((tool, sorted(fields.items()))).encode()).hexdigest()
        if not path.exists():
            draft = path.with_suffix(f".{worker_id}")
            draft.write_bytes(pickle.dumps(pyapp.run(tool, **fields)))
            draft.replace(path)
        return pickle.loads(path.read_bytes())

    return run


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
