"""Rubrics, the markers' files in decisions/, and their shares of a class."""

import re

import pytest

from autograder.classroom.run.no_sandbox import NoSandbox
from autograder.cli import grade as command
from autograder.cli.record import remove
from autograder.core.errors import UserError
from autograder.grading import fingerprints
from autograder.grading.jobs import fault
from tests.classroom.conftest import by_content
from tests.classroom.samples import PERCENT, RIGHT, write

TWO = {"a/metrics.py": RIGHT, "b/metrics.py": PERCENT}
ESSAY = "[manual]\nessay = 5\n"
RUBRIC = f'{ESSAY}[rubric.essay]\n"Clear" = 2\n"Uses X[0], P(A|B)" = 4\n"Too long" = -3\n'
BOTH = '"[Uses X[0], P(A|B)] [clear]"'


def essays(rows):
    return [row["essay"] for row in rows.values()]


@pytest.mark.parametrize(
    ("rubric", "value", "mark"),
    [
        (RUBRIC, "[Clear]", "2"),
        (RUBRIC, BOTH, "5"),
        (RUBRIC, "[Clear] [Too long]", "0"),
        (RUBRIC, "[]", "0"),
        (RUBRIC, "3.5", "3.5"),
        (f"{ESSAY}[rubric.essay]\nVague = -1.5", "[Vague]", "3.5"),
        (f"{ESSAY}[rubric.essay]\nVague = -1.5", "[]", "5"),
        (ESSAY, "[]", "waiting"),
    ],
)
def test_lines_become_a_mark_within_the_items_range(grade, classroom, rubric, value, mark):
    classroom.adjust(f"a,essay,{value},")
    assert essays(grade(TWO, rubric)) == [mark, "waiting"]


def test_a_lost_line_is_named_and_can_be_followed_or_dropped(grade, classroom):
    classroom.save("ta1", 1, "a,essay,[Clear],", f"b,essay,{BOTH},")
    reworded = RUBRIC.replace("Clear", "Lucid")
    assert essays(grade(TWO, reworded)) == ["waiting", "waiting"]
    assert re.search('no longer has "Clear", so essay waits .* 1 student', classroom.said)
    assert essays(grade(TWO, f'{reworded}Clear = "Lucid"')) == ["2", "5"]
    assert essays(grade(TWO, f"{reworded}Clear = false")) == ["0", "4"]


@pytest.mark.parametrize(
    ("course", "words"),
    [
        (f"{ESSAY}[rubric.esay]\nClear = 2", "Did you mean essay"),
        ("[rubric]\nClear = 2", "under its item"),
        (f'{RUBRIC}Neat = "2"', "points without quotes"),
        (f"{RUBRIC}Neat = true", "must be its points"),
        (f"{RUBRIC}clear = 1", "differ only in capitals"),
        (f'{RUBRIC}markers = ["ta1"]', "must stand above the [rubric.essay] line"),
        ('markers = ["a/b"]', "cannot name a file"),
        ('markers = ["Al", "al"]', "same name"),
        ("slip_days = 1.5", "whole number"),
    ],
)
def test_a_slip_in_the_course_file_is_named(grade, course, words):
    with pytest.raises(UserError, match=re.escape(words)):
        grade(TWO, course)


def test_the_later_row_wins_whichever_file_it_came_in(grade, classroom):
    classroom.save("ta1", 2, "a,essay,4,", name="a")
    classroom.save("ta1", 1, "a,essay,1,", "b,essay,2,", name="z")
    assert essays(grade(TWO, ESSAY)) == ["4", "2"]
    (classroom.out / "decisions/a.csv").unlink()
    assert essays(grade(TWO, ESSAY)) == ["4", "2"]


def test_a_mark_that_replaces_another_markers_names_both(grade, classroom):
    classroom.save("ta1", 1, f"a,essay,{BOTH},")
    classroom.save("ta2", 3, "a,essay,[Clear],")
    assert essays(grade(TWO, RUBRIC))[0] == "2"
    assert "essay of a is now ta2's, and was ta1's" in classroom.said


def test_typed_files_count_and_adjustments_win_aloud(grade, classroom):
    files = {
        "decisions/TA1 essays.CSV": "student;item;value\na;essay;1,5\nb;essay;2",
        "decisions/x.xlsx": "",
    }
    write(classroom.out, files)
    classroom.adjust("b,essay,4,On appeal")
    assert essays(grade(TWO, f'markers = ["ta1"]\n{ESSAY}')) == ["1.5", "4"]
    assert "overrule these: ta1 on essay of b" in classroom.said and "not x.xlsx" in classroom.said


def test_shares_are_even_and_move_only_for_a_new_marker(grade, classroom):
    def shares(count, *markers):
        grade(
            {f"s{n}/metrics.py": RIGHT for n in range(count)}, f"markers = {list(markers)}\n{ESSAY}"
        )
        assert sorted(path.stem for path in classroom.out.glob("desk/*")) == list(markers)
        return [[one["label"] for one in classroom.desk(m)["index"]["handIns"]] for m in markers]

    first, late = shares(7, "p", "q"), shares(12, "p", "q")
    assert [list(map(len, one)) for one in (first, late)] == [[4, 3], [6, 6]]
    assert [own[: len(old)] for own, old in zip(late, first, strict=True)] == first
    classroom.save("p", 1, f"{late[0][-1]},essay,1,")
    joined = shares(12, "p", "q", "r")
    assert list(map(len, joined)) == [4, 4, 4] and late[0][-1] in joined[0]
    assert set(joined[1]) < set(late[1])
    left = shares(12, "p", "r")
    assert list(map(len, left)) == [6, 6] and set(left[0]) > set(joined[0])


def test_a_desk_holds_its_own_share_and_no_seed(grade, classroom):
    files = TWO | {"a/e.txt": "Essay one", "b/e.txt": "Essay two"}
    grade(files, f'seed = 918273645\nmarkers = ["p", "q"]\n{ESSAY}')
    for marker in "pq":
        page = classroom.text(f"desk/{marker}.html")
        assert page.count("Essay one") + page.count("Essay two") == 1 and "918273645" not in page


def test_decisions_apply_on_a_machine_with_no_sandbox_and_other_libraries(
    grade, classroom, monkeypatch
):
    def no_sandbox(*_):
        raise NoSandbox("the sandbox needs Linux")

    classroom.verdict = lambda job: (
        fault(job.settings, "It broke.")
        if b"#" in job.submission.files["metrics.py"]
        else by_content(job)
    )
    files = TWO | {"c/metrics.py": f"{RIGHT}#"}
    with pytest.raises(command.typer.Exit):
        grade(files, ESSAY)
    monkeypatch.setattr(command, "_runner", no_sandbox)
    monkeypatch.setattr(fingerprints, "versions", lambda: {"python": "another"})
    classroom.save("marker", 1, "a,essay,4,", "b,essay,2,")
    with pytest.raises(command.typer.Exit):
        grade(files, ESSAY)
    remove(classroom.out, "c")
    assert [row["score"] for row in grade(TWO, ESSAY).values()] == ["5", "2"]
    assert "without a sandbox" not in classroom.text("class.html")
    before = classroom.text("grades.csv")
    with pytest.raises(UserError, match=r"(?s)no verdict yet.*needs Linux"):
        grade(TWO | {"b/metrics.py": f"{PERCENT}\n"}, ESSAY)
    assert (
        classroom.text("grades.csv") == before and not (classroom.out / "UNFINISHED.txt").exists()
    )
