"""What `autograder release nbgrader` writes, and what it leaves alone."""

import sys

import pytest

from autograder.core.errors import UserError
from autograder.course import material, syllabus
from autograder.course.notebooks import source_notebook
from autograder.course.private_seed import is_private
from autograder.course.settings import Settings, make_settings
from autograder.release.nbgrader.course_folder import release_course
from autograder.release.nbgrader.marking_folder import (
    instructors_settings,
    marking_settings,
    with_limits,
)
from tests.classroom.samples import contents, write
from tests.release.course import CHECKOUT, read_json, release, run, solution_lines, solved_cells

FIRST_TASKS = {"metrics": "accuracy", "curves": "roc_auc"}
METRICS = "source/metrics/metrics.ipynb"


@pytest.mark.parametrize("module", syllabus.modules())
def test_every_answer_lies_between_markers_in_its_own_cell(module):
    cells = solved_cells(module)
    for task in syllabus.modules()[module].tasks:
        assert "### BEGIN SOLUTION" in cells[f"answer_{task.name}"]
        assert cells[f"test_{task.name}"].endswith(f'\ncheck("{task.id}")')
    cut = "".join(material.SOLUTION_BLOCK.sub("", f"{source}\n") for source in cells.values())
    assert "SOLUTION" not in cut
    assert "--full" not in cut
    assert [line for line in solution_lines(module) if line in cut] == []


def test_a_statements_tags_are_shown_as_text():
    mistune = pytest.importorskip("mistune")
    page = mistune.html(solved_cells("spam")["task_html_to_text"])
    assert "&lt;a&gt;" in page
    assert "&amp;lt;b&amp;gt;" in page


def test_the_seed_does_not_change_a_notebook():
    module = syllabus.modules()["metrics"]
    assert source_notebook(module, Settings(seed=5)) == source_notebook(module, Settings())


def test_a_task_that_does_not_count_has_an_answer_cell_but_no_test(tmp_path):
    release_course(tmp_path, make_settings(names=["metrics.f1"]), force=False)
    ids = [cell["id"] for cell in read_json(tmp_path / METRICS)["cells"]]
    assert "answer_precision" in ids
    assert [name for name in ids if name.startswith("test_")] == ["test_f1"]


def test_the_seed_is_private_and_an_assignment_keeps_it_until_given_another(tmp_path):
    def seeds(name, given=0):
        settings = Settings(seed=given, task_ids=(f"{name}.{FIRST_TASKS[name]}",))
        release_course(tmp_path, settings, force=False)
        return [int((tmp_path / "marking" / top / "seed").read_text()) for top in (".", name)]

    made, own = seeds("metrics")
    assert is_private(made) and own == made
    assert seeds("metrics") == seeds("curves") == [made, made]
    assert seeds("curves", given=77) == [77, 77]
    assert seeds("metrics") == [77, made]
    holders = [
        path for path, content in contents(tmp_path).items() if str(made).encode() in content
    ]
    assert [path.as_posix() for path in holders] == ["marking/metrics/seed"]


def test_the_instructors_variables_overrule_only_what_they_name(tmp_path):
    released = 'modules = ["titanic"]\n[targets]\n"titanic.build_model" = 0.7'
    write(tmp_path, {"marking/hw/course.toml": released, "own.toml": "seed = 5"})
    variables = {"AUTOGRADER_COURSE": str(tmp_path / "own.toml")}
    settings = marking_settings(tmp_path, "hw", instructors_settings(variables))
    assert (settings.seed, settings.targets) == (5, {"titanic.build_model": 0.7})
    assert instructors_settings(variables | {"AUTOGRADER_SEED": "6"}).seed == 6
    assert instructors_settings(variables | {"AUTOGRADER_SEED": "0"}).seed == 5
    with pytest.raises(UserError, match="AUTOGRADER_SEED must be a whole number"):
        instructors_settings({"AUTOGRADER_SEED": "secret"})
    limited = Settings("quick", time_factor=3)
    assert with_limits(limited, Settings()) == limited
    assert with_limits(limited, Settings("full", time_factor=2)) == Settings("full", time_factor=2)
    assert with_limits(Settings(), Settings("quick")).tier == "quick"


def test_an_edited_notebook_is_kept_until_forced(tmp_path):
    release("nbgrader", tmp_path, "--exercise=metrics")
    original = (tmp_path / METRICS).read_bytes()
    edited = original.replace(b"Your tasks", b"Week one")
    (tmp_path / METRICS).write_bytes(edited)

    assert "because it was edited" in release("nbgrader", tmp_path)
    assert (tmp_path / METRICS).read_bytes() == edited
    assert len(list((tmp_path / "source").iterdir())) == len(Settings().modules)
    release("nbgrader", tmp_path, "--exercise=metrics", "--force")
    assert (tmp_path / METRICS).read_bytes() == original


def test_a_notebook_that_was_only_run_follows_a_change_of_points(tmp_path):
    release_course(tmp_path, Settings(task_ids=("metrics.f1",), points={"metrics.f1": 2}), False)
    saved = (tmp_path / METRICS).read_bytes().replace(b'"points": 2.0', b'"points": 2')
    (tmp_path / METRICS).write_bytes(saved.replace(b'count": null', b'count": 1'))
    changed = Settings(task_ids=("metrics.f1",), points={"metrics.f1": 7})
    assert release_course(tmp_path, changed, force=False).written == [
        METRICS,
        "marking/metrics/course.toml",
    ]


def test_an_existing_config_is_added_to_once_and_never_replaced(tmp_path):
    config, mine = tmp_path / "nbgrader_config.py", 'c.CourseDirectory.course_id = "mine"'
    config.write_text(mine)
    for force in (False, True):
        release_course(tmp_path, make_settings(names=["metrics"]), force)
    assert config.read_text().startswith(f"{mine}\n")
    assert config.read_text().count("configure(get_config())") == 1


def test_without_nbgrader_it_says_what_to_install(tmp_path):
    script = (
        "import sys; sys.modules['nbgrader'] = sys.modules['nbformat'] = None\n"
        "from autograder.cli import main; main()"
    )
    arguments = ("release", "nbgrader", tmp_path, "--exercise=metrics")
    printed = run(sys.executable, "-c", script, *arguments, cwd=CHECKOUT)
    assert '".[nbgrader]"' in printed
    assert "nbgrader generate_assignment metrics" in printed


def test_an_unknown_exercise_writes_nothing(tmp_path):
    assert "Did you mean metrics" in release("nbgrader", tmp_path, "--exercise=metric", status=2)
    assert list(tmp_path.iterdir()) == []
