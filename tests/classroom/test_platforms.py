"""Each platform's download, read back to the people who made it."""

import random
import re
from datetime import UTC, datetime, timedelta, timezone

import pytest

from autograder.classroom.intake.answers import answers_among, attempts_among
from autograder.classroom.intake.download import read_download
from autograder.classroom.intake.times import read_time
from autograder.core.errors import UserError
from tests.classroom.samples import PERCENT, RIGHT, notebook, tarred, write, zipped

NAMES = [
    "Same Name", "Same Name", "Accént Ünï", "O'Quote, Jr.", "Hy-Phen - Dash", "名前", "late",
    "anon x", "text", "Team 1", "Team 2", "Team 2 3", "Class 2027", "attempt", "question",
    "a (b)",
]  # fmt: skip
FILES = ["metrics.py", "1_metrics.py", "2027_01_metrics.py", "hw_1_2_metrics.py", "Metrics-1.py"]
TIME = datetime(2027, 2, 1, 15, 7)


@pytest.fixture
def read(tmp_path):
    def read(files, **how):
        return read_download(write(tmp_path, {"all.zip": zipped(files)}) / "all.zip", **how).people

    return read


def work_of(person):
    return answers_among(person.entries, ["metrics"])["metrics"]


def canvas(name, user, upload, file, chance):
    late = chance.choice(["", "_LATE"])
    return f"{re.sub(r'[^a-z0-9]', '', name.lower())}{late}_{user}_{upload}_{file}"


def canvas_groups(name, user, upload, file, chance):
    return f"{re.sub(r'[^a-z0-9]', '_', name.lower())}_{user}_{upload}_{file}"


def canvas_quiz(name, user, upload, file, chance):
    return f"{re.sub(r'[^a-z]', '', name.lower())}{user}_question_77_{upload}_{file}"


def canvas_anonymous(name, user, upload, file, chance):
    return f"{chance.choice(['', 'LATE_'])}anon_{user}_{upload}_{file}"


def moodle(name, user, upload, file, chance):
    return f"{name}_{user}_assignsubmission_file{chance.choice(['/', '_/', '_'])}{file}"


def blackboard(name, user, upload, file, chance):
    return f"Week_1 quiz_{user}_attempt_2027-02-01-15-07-{upload % 60:02}_{file}"


def brightspace(name, user, upload, file, chance):
    return f"{user}-555 - {name} - Feb 1, 2027 307 PM{chance.choice(['/', ' - '])}{file}"


def gradescope(name, user, upload, file, chance):
    return f"assignment_5_export/submission_{upload}/{file}"


def metadata(*submissions):
    return "---\n" + "...\n".join(
        f"submission_{number}:\n  :submitters:\n"
        + "".join(f'  - :name: "{name}"\n    :sid: {sid}\n' for name, sid in people)
        + "  :created_at: 2027-02-01 15:07:00.000000000 Z\n"
        for number, people in submissions
    )


LAYOUTS = [
    canvas, canvas_groups, canvas_quiz, canvas_anonymous, moodle, blackboard, brightspace,
    gradescope,
]  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_everyone_gets_their_own_file_or_no_mark(read, layout):
    doubted = everyone = 0
    for seed in range(60):
        chance = random.Random(seed)
        size = chance.randint(2, 12)
        users = [str(user) for user in chance.sample(range(500, 90_000), size)]
        if layout is blackboard:
            users = [
                f"{chr(97 + n)}{chance.choice(['', '_', '_1_'])}{u}" for n, u in enumerate(users)
            ]
        uploads = chance.sample(range(700_000, 709_000), size)
        people = list(zip(chance.sample(NAMES, size), users, uploads, strict=True))
        files = {layout(*one, chance.choice(FILES), chance): f"{RIGHT}# {one[1]}" for one in people}
        if layout is gradescope:
            listed = metadata(*((upload, [(name, user)]) for name, user, upload in people))
            files["assignment_5_export/submission_metadata.yml"] = listed
        found = read(files)
        assert len(found) == len({person.label for person in found}) == size
        for person in found:
            if not person.doubt:
                code = work_of(person).submission.files["metrics.py"]
                assert code.decode().endswith(f"# {person.user_id}"), (seed, person)
        doubted += sum(bool(person.doubt) for person in found)
        everyone += size
    # Only numbered groups can be left in doubt, and few of those.
    assert doubted <= (0.05 * everyone if layout is canvas_groups else 0)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("aaa501_question_77_9001_metrics.py", "bbb502_question_77_9002_metrics.py"),
        ("red_1_501_9001_metrics.py", "tan_1_502_9002_metrics.py"),
        ("group_1_501_9001_metrics.py", "group_2_502_9002_metrics.py"),
        ("red_2027_501_9001_metrics.py", "tan_2027_502_9002_metrics.py"),
        ("aaa_501_9001_2027_metrics.py", "bbb_502_9002_2027_metrics.py"),
    ],
)
def test_canvas_names_with_more_numbers_in_them(read, first, second):
    found = read({first: PERCENT, second: RIGHT})
    assert [(one.user_id, work_of(one).file) for one in found] == [("501", first), ("502", second)]


def test_what_the_class_cannot_decide_a_roster_does(read):
    files = {"aaa_501_9001_777_metrics.py": RIGHT, "bbb_502_9002_888_metrics.py": RIGHT}
    assert "could be 501 or 9001" in read(files)[0].doubt
    assert [(one.user_id, one.doubt) for one in read(files, known_ids={"501", "502"})] == [
        ("501", ""),
        ("502", ""),
    ]


def test_two_names_are_never_merged_under_one_id(read):
    found = read({"aaa_501_9001_metrics.py": PERCENT, "bbb_501_9002_metrics.py": RIGHT})
    assert len(found) == 2 and all("more than one name" in one.doubt for one in found)


def test_anonymous_codes(read):
    found = read({"anon_Ab3dE_9001_metrics.py": PERCENT, "LATE_anon_Qw9Zp_9002_metrics.py": RIGHT})
    assert [(one.user_id, work_of(one).upload.late) for one in found] == [
        ("Ab3dE", False),
        ("Qw9Zp", True),
    ]


def test_late_describes_the_file_that_is_graded(read):
    (one,) = read({"aaa_501_9001_metrics.py": RIGHT, "aaa_LATE_501_9200_notes.txt": "A note."})
    assert work_of(one).upload.late is False


def test_text_and_links_say_what_they_are(read):
    files = {"aaa_501_text.html": "", "bbb_502_link.html": ""}
    files["Ccc_3_assignsubmission_onlinetext/onlinetext.html"] = ""
    files["hw_ddd_attempt_2027-02-01-15-07-00.txt"] = "Name: Ddd (ddd)\n"
    assert [one.remark.split(",")[0].split()[-1] for one in read(files)] == [
        "text", "link", "text", "text",
    ]  # fmt: skip


def test_moodles_groups(read):
    folders = ["Default group_assignsubmission_file", "Group 1_5_assignsubmission_file"]
    found = read({f"{folder}/metrics.py": RIGHT for folder in folders})
    assert [(one.name, one.user_id) for one in found] == [("Default group", ""), ("Group 1", "5")]


def test_gradescope_gives_each_member_a_row_and_keeps_zeros(read):
    files = {"submission_metadata.yml": metadata((1, [("Student A", "007"), ("Student B", "8")]))}
    found = read(files | {"submission_1/metrics.py": RIGHT, "submission_2/metrics.py": RIGHT})
    assert [(one.name, one.user_id, one.team, bool(one.doubt)) for one in found] == [
        ("Student A", "007", "submission_1", False),
        ("Student B", "8", "submission_1", False),
        ("submission_2", "", "", True),
    ]
    assert work_of(found[0]).upload.time == TIME.replace(tzinfo=UTC)


def test_blackboards_attempts_are_one_student_with_the_receipts_name_and_zone(read):
    receipt = "Name: Student A (s_a)\r\nDate Submitted: Monday, February 1, 2027 3:07:00 PM EST\r\n"
    first, second = (f"hw_1_s_a_attempt_2027-02-0{day}-15-07-00" for day in (1, 3))
    files = {f"{first}.txt": receipt, f"{first}_metrics.py": PERCENT}
    (one,) = read(files | {f"{second}.txt": receipt, f"{second}_metrics.py": RIGHT})
    assert (one.name, one.user_id) == ("Student A", "s_a")
    early, late = attempts_among(one.entries, ["metrics"])["metrics"]
    assert early.upload.time == TIME.replace(tzinfo=timezone(timedelta(hours=-5)))
    assert (early.file, late.file) == (f"{first}_metrics.py", f"{second}_metrics.py")


def test_brightspaces_last_attempt_counts(read):
    times = {"Feb 1, 2027 1159 AM": PERCENT, "Feb 1, 2027 307 PM": RIGHT}
    (one,) = read({f"7-55 - Student A - {time}/metrics.py": code for time, code in times.items()})
    assert work_of(one).upload.time == TIME


def test_whoever_handed_anything_in_has_a_row(read):
    files = {"a.tar.gz": tarred({"metrics.py": RIGHT}), "b.7z": "7z", "c.rar": "Rar!"}
    found = read(files | {"d/.hidden.py": "", "e_metrics.py": RIGHT})
    assert [(one.name, work_of(one).state) for one in found] == [
        ("a", "found"),
        ("b", "unreadable"),
        ("c", "unreadable"),
        ("d", "missing"),
        ("e_metrics", "found"),
    ]


def test_names_sort_as_people_expect_and_namesakes_carry_their_id(read):
    names = ["Zed", "Émile", "Øre", "eve", "s10", "s9", "Twin", "twin"]
    found = read({f"{name}_{n}_assignsubmission_file/a": "" for n, name in enumerate(names)})
    assert [one.label for one in found] == [
        "Émile", "eve", "Øre", "s9", "s10", "Twin (6)", "twin (7)", "Zed",
    ]  # fmt: skip


def test_a_zip_without_the_flag_for_utf_8(tmp_path):
    content = zipped({"cafXX/metrics.py": RIGHT, "b/metrics.py": RIGHT})
    write(tmp_path, {"all.zip": content.replace(b"cafXX", "café".encode())})
    assert [one.name for one in read_download(tmp_path / "all.zip").people] == ["b", "café"]


@pytest.mark.parametrize(
    "text",
    [
        "2027-02-04 23:59",
        "2027/2/4T23:59",
        "04.02.2027 23:59",
        "Thursday, 4 February 2027, 11:59 PM",
    ],
)
def test_a_time_in_any_clear_spelling(text):
    assert read_time(text) == datetime(2027, 2, 4, 23, 59)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("2/4/2027 23:59", "either way"), ("Feb 4", "not a date"), ("46422.9", "not a date")],
)
def test_an_unclear_time_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        read_time(text)


def test_a_later_attempt_counts_though_it_is_of_another_kind(read):
    first, second = (f"hw_s_attempt_2027-02-0{day}-15-07-00_metrics" for day in (1, 3))
    (one,) = read({f"{first}.py": PERCENT, f"{second}.ipynb": notebook(RIGHT)})
    assert work_of(one).file == f"{second}.ipynb"
