from unittest import mock

import pytest

from tests.release.course import COURSE


@pytest.fixture(scope="session")
def course_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("private") / "course.toml"
    path.write_text(COURSE)
    return path


@pytest.fixture(scope="module", autouse=True)
def _no_pictures():
    """A lesson's pictures take seconds to draw, and no mark depends on them."""
    with mock.patch("autograder.grading.gallery.illustrations", return_value={}):
        yield


@pytest.fixture(scope="module", autouse=True)
def _own_jupyter_folders(tmp_path_factory):
    """Keep the developer's own Jupyter settings and caches out of it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
            patch.setenv(name, str(tmp_path_factory.mktemp("jupyter")))
        yield
