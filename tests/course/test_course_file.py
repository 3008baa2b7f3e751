import re

import pytest

from autograder.core.errors import UserError
from autograder.course import syllabus
from autograder.course.settings import course_text, make_settings, read_course

COURSE = """\
modules = ["metrics"]
tasks = ["curves.roc_auc"]
tier = "full"
time_factor = 1.5
seed = 424242

[points]
metrics.f1 = 4
"curves.roc_auc" = 0.5
"""


@pytest.fixture
def course(tmp_path):
    path = tmp_path / "course.toml"
    path.write_text(COURSE)
    return path


def test_every_setting_is_read(course):
    settings = read_course(course)
    assert settings.tasks == [*syllabus.find_tasks("metrics"), *syllabus.find_tasks("roc_auc")]
    assert settings.modules == ["metrics", "curves"]
    assert settings.points == {"metrics.f1": 4, "curves.roc_auc": 0.5}
    assert (settings.tier, settings.time_factor, settings.seed) == ("full", 1.5, 424242)
    assert "424242" not in repr(settings)


def test_a_file_saved_on_windows_reads_the_same(course):
    expected = read_course(course)
    course.write_bytes(COURSE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_course(course) == expected


def test_written_settings_read_back_the_same(course):
    before = read_course(course)
    course.write_text(course_text(before))
    after = read_course(course)
    assert (after.tasks, after.tier, after.seed) == (before.tasks, before.tier, before.seed)
    assert after.time_factor == before.time_factor
    assert list(map(after.points_for, after.tasks)) == list(map(before.points_for, before.tasks))


def test_options_narrow_and_override_it(course):
    settings = make_settings(course, ["curves"], seed=0)
    assert ([task.id for task in settings.tasks], settings.seed) == (["curves.roc_auc"], 0)
    with pytest.raises(UserError, match="spam is not part of the course"):
        make_settings(course, ["spam"])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("sead = 1", "no key 'sead'. Did you mean seed"),
        ('modules = ["metric"]', "no module 'metric'"),
        ('tasks = ["metrics.f2"]', "no task 'metrics.f2'"),
        ("[points]\nmetrics.f2 = 1", "no task 'metrics.f2'"),
        ("[points]\nmetrics.f1 = -1", "points of metrics.f1"),
        ("[points]\nmetrics.f1 = nan", "points of metrics.f1"),
        ("[points]\nseed = 1", "seed must stand above"),
        ('modules = ["spam"]\n[points]\nmetrics.f1 = 1', "metrics.f1 has points"),
        ('modules = "metrics"', "modules must be a list"),
        ("modules = []", "nothing would count"),
        ('tier = "slow"', "'slow'"),
        ('seed = "7"', "seed must be a whole number"),
        ("time_factor = 0", "time_factor must be a number above 0"),
        ("time_factor = 1,5", "line 1"),
        ("format = 2", "newer kit"),
    ],
)
def test_a_mistake_is_named(course, text, named):
    course.write_text(text)
    with pytest.raises(UserError, match=re.escape(named)):
        read_course(course)
