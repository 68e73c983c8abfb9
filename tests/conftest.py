import pytest

from pyapp.bundle.site import build_site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site. Tests that change it work on a copy."""
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder
