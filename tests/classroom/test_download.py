import pytest

from autograder.classroom.intake.answers import answers_among
from autograder.classroom.intake.download import read_download
from autograder.core.errors import UserError
from tests.classroom.samples import PERCENT, RIGHT, notebook, write, zipped

TWO = {"first/metrics.py": RIGHT, "second/week/metrics.py": PERCENT}


@pytest.fixture(params=["folder", "zip"])
def download_of(request, tmp_path):
    if request.param == "folder":
        return lambda files: read_download(write(tmp_path, files))
    return lambda files: read_download(write(tmp_path, {"all.zip": zipped(files)}) / "all.zip")


def summary(download):
    found = [(one, answers_among(one.entries, ["metrics"])["metrics"]) for one in download.people]
    return [(one.name, one.user_id, work.upload.late, work.file) for one, work in found]


def names(download):
    return [student.name for student in download.people]


def test_a_folder_or_a_zip_for_each_student(download_of):
    files = TWO | {"empty/": "", "zipped.zip": zipped({"metrics.py": RIGHT}), "marks.xlsx": "x"}
    download = download_of(files | {"__MACOSX/first/._metrics.py": "x", ".DS_Store": "x"})
    assert summary(download) == [
        ("empty", "", None, ""),
        ("first", "", None, "first/metrics.py"),
        ("second", "", None, "second/week/metrics.py"),
        ("zipped", "", None, "zipped.zip/metrics.py"),
    ]
    assert download.strays == ["marks.xlsx"]


@pytest.mark.parametrize("wrapper", ["week 1/", "a/b/", "submitted/"])
def test_folders_round_the_whole_class_are_stepped_into(download_of, wrapper):
    assert names(download_of({wrapper + path: text for path, text in TWO.items()})) == [
        "first",
        "second",
    ]


def test_a_zip_round_the_whole_class_is_stepped_into(download_of):
    assert names(download_of({"download.zip": zipped(TWO)})) == ["first", "second"]


@pytest.mark.parametrize(
    "files",
    [
        {"only/metrics.py": RIGHT},
        {"only/week/metrics.py": RIGHT},
        {"only/exercises/metrics.py": RIGHT, "only/notes/a.txt": ""},
        {"only.zip": zipped({"metrics.py": RIGHT})},
        {"only.zip": "damaged"},
        {"submitted/only/metrics/metrics.py": RIGHT},
        {"only/a/metrics.py": RIGHT, "only/a/timestamp.txt": "", "only/b/metrics.py": RIGHT},
    ],
)
def test_a_class_of_one(download_of, files):
    assert names(download_of(files)) == ["only"]


def test_of_an_nbgrader_course_only_what_was_submitted_counts(download_of):
    paths = ["source/metrics", "release/metrics", "submitted/one/metrics", "submitted/two/metrics"]
    download = download_of({f"{path}/metrics.ipynb": notebook(RIGHT) for path in paths})
    assert names(download) == ["one", "two"]


def test_canvas(download_of):
    files = {
        "again_11_900_metrics-1.py": PERCENT,
        "again_LATE_11_1000_metrics.py": RIGHT,
        "same_name_12_901_metrics.py": RIGHT,
        "same_name_13_902_work.zip": zipped({"metrics.py": RIGHT}),
        "LATE_anon_14_903_metrics.py": RIGHT,
        "typed_15_text.html": "",
    }
    assert summary(download_of(files)) == [
        ("again", "11", True, "again_LATE_11_1000_metrics.py"),
        ("anon_14", "14", True, "LATE_anon_14_903_metrics.py"),
        ("same_name", "12", False, "same_name_12_901_metrics.py"),
        ("same_name", "13", False, "same_name_13_902_work.zip/metrics.py"),
        ("typed", "15", None, ""),
    ]


def test_a_folder_that_looks_like_canvas_keeps_its_name(download_of):
    files = {"group_2025_1_a/metrics.py": RIGHT, "group_2025_1_b/metrics.py": RIGHT}
    assert names(download_of(files)) == ["group_2025_1_a", "group_2025_1_b"]


def test_moodle(download_of):
    paths = {
        ("Accént, O'Comma", "21"): "Accént, O'Comma_21_assignsubmission_file/metrics.py",
        ("Flat File", "22"): "Flat File_22_assignsubmission_file_metrics.py",
        ("Last Bar", "23"): "Last Bar_23_assignsubmission_file_/metrics.py",
    }
    download = download_of(dict.fromkeys(paths.values(), RIGHT))
    assert summary(download) == [(*who, None, path) for who, path in paths.items()]


def test_a_path_that_leaves_the_class_zip_costs_nobody_else(tmp_path):
    files = TWO | {"../outside/metrics.py": RIGHT, "climber/../first/metrics.py": PERCENT}
    download = read_download(write(tmp_path, {"all.zip": zipped(files)}) / "all.zip")
    assert download.strays == ["../outside/metrics.py"]
    climber, first, _ = (answers_among(s.entries, ["metrics"])["metrics"] for s in download.people)
    assert "points outside" in climber.problem
    assert first.submission.files == {"metrics.py": RIGHT.encode()}


def test_loose_answers_are_not_a_class(download_of):
    with pytest.raises(UserError, match=r"no submissions.*metrics\.py"):
        download_of({"metrics.py": RIGHT})
