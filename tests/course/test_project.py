"""The project's data is fixed by its code, has the troubles that it plans, and is judged in use."""

import hashlib
from pathlib import Path

import numpy as np
import pytest

from autograder.course import material, syllabus, variants
from autograder.explore import figures
from autograder.packs.classification.project import explore, generator, stories, variant
from autograder.packs.classification.project.own_data import mean_cost, new_rows, own_data

CODES = [f"test{number:04}" for number in range(8)]
SAMPLE = syllabus.modules()["project"].sample_code


@pytest.mark.parametrize(
    ("code", "digest"),
    [
        ("sample21", "5c042e0c0e020bcf"),
        ("aaaaaaaa", "e6ceeb34bbd2afab"),
        ("63uzh7ph", "e75656d780ed6bc7"),
    ],
)
def test_the_data_never_changes_under_a_student(code, digest):
    assert hashlib.sha256(variant.files(code)[variant.DATA]).hexdigest()[:16] == digest


def test_the_lessons_bikes_come_from_the_generator():
    plan, folder = generator.lesson_plan(), Path(generator.__file__).with_name("data")
    rows = generator.as_csv(plan, generator.file_rows(plan))
    assert (folder / "bikes.csv").read_text(encoding="utf-8") == rows
    assert (folder / "bikes_brief.md").read_text(encoding="utf-8") == variant.brief(
        plan, "bikes.csv"
    )


def test_codes_reach_every_story_but_the_lessons_and_seldom_share_their_columns():
    plans = [generator.plan_for(f"test{number:04}") for number in range(200)]
    assert {plan.story for plan in plans} == set(stories.STORIES) - {stories.BIKES}
    assert {len(plan.troubles) for plan in plans} == {2, 3}
    assert len({frozenset(plan.columns) for plan in plans}) > 170


@pytest.mark.parametrize("code", CODES)
def test_a_file_has_just_the_troubles_of_its_plan(code):
    data = own_data(code)
    plan, table, story = data.plan, data.table, data.plan.story
    has = {
        generator.MISSING_CODE: not table[plan.coded.name]
        .between(plan.coded.low, plan.coded.high)
        .all(),
        generator.SPELLINGS: table[plan.typed.name].nunique() > len(plan.typed.words),
        generator.REPEATS: table[story.thing_id].duplicated().any(),
        generator.SORTED_IDS: table[story.row_id].corr(table[story.label]) > 0.3,
    }
    assert {trouble for trouble in has if has[trouble]} == set(plan.troubles)
    assert table[plan.late.name].corr(table[story.label]) > 0.7
    brief = variant.brief(plan, variant.DATA)
    assert all(f"`{name}`" in brief for name in table)
    assert ("by hand" in brief) == has[generator.SPELLINGS]


def test_new_rows_are_about_other_things_and_follow_the_seed():
    data = own_data(SAMPLE)
    first, second = (new_rows(data.plan, seed).in_use for seed in (0, 1))
    assert list(first) == list(data.unlabelled)
    assert not first["patient"].isin(data.table["patient"]).any()
    assert first["lab_tests"].isna().all()
    assert not first["oxygen"].equals(second["oxygen"])


def test_exploring_keeps_a_patient_in_one_fold_and_scores_by_the_costs():
    subject = explore.subject(syllabus.modules()["project"].explore, SAMPLE)
    fitted_on, held_out = map(subject.rows, subject.rounds[0][0])
    given = subject.trainer()(lambda table: table, fitted_on, None)
    assert set(given["patient"]) == set(fitted_on["patient"])
    assert not given["patient"].isin(held_out["patient"]).any()
    assert given["lab_tests"].notna().all() and held_out["lab_tests"].isna().all()
    never, always = np.zeros((3, len(subject.y)), int), np.ones((3, len(subject.y)), int)
    cost = mean_cost(subject.data.plan, subject.y, never[0])
    assert figures.score(subject, never) == pytest.approx(cost, rel=0.01)
    assert figures.compare(subject, always, never) == "better"


@pytest.mark.heavy
def test_the_solutions_model_fits_no_other_code_of_its_story(grade_source):
    source = variants.with_code(material.solution("project"), "63uzh7ph")
    assert own_data("63uzh7ph").plan.story is own_data(SAMPLE).plan.story
    results = grade_source(source, "project.train_model", "project.expected_cost")
    assert {result.status for result in results} <= {"failed", "error"}


@pytest.mark.heavy
def test_a_helper_file_beside_the_students_own_can_be_saved_with_the_model(grade_source):
    source = material.solution("project").replace("str.lower", "cleaning.lower")
    source += "    shutil.copy(cleaning.__file__, folder)\nimport cleaning, shutil\n"
    helper = {"cleaning.py": "def lower(word):\n    return word.lower()\n"}
    assert grade_source(source, "project.save_model", files=helper).status == "passed"
