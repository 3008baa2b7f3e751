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
    with mock.patch("autograder.pictures.declared.illustrations", return_value={}):
        yield
