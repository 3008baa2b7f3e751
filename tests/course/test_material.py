"""Lessons, stubs, hints and stored expectations are true, and give no answer away."""

import ast
import doctest
import inspect
import pickle
import re
import tracemalloc

import numpy as np
import pytest

from autograder.course import lessons, material, syllabus
from autograder.packs.classification import datasets
from autograder.packs.classification.spam.mail import real_mail
from tests import mail_expectations

pytestmark = pytest.mark.heavy

MODULES = list(syllabus.modules())
LOOK_INSIDE = "## Look inside your model"


def run_examples(text, names):
    """Return how many of a text's `>>>` examples there are, once all have shown what they say."""
    test = doctest.DocTestParser().get_doctest(text, dict(names), "examples", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert not failed
    return attempted


def defined_by(source):
    names = {}
    exec(source, names)
    return names


@pytest.mark.parametrize("module", MODULES)
def test_the_lessons_examples_are_true(module):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", material.lesson(module), re.DOTALL))
    assert run_examples(examples, {})


@pytest.mark.parametrize("module", MODULES)
def test_the_statements_examples_are_true_of_the_solution(module):
    names = defined_by(material.solution(module))
    for task in syllabus.modules()[module].tasks:
        statement = inspect.getdoc(names[task.name])
        has_example = run_examples(statement, names) or "For example" in statement
        assert has_example or task.name.startswith("build_"), task.id


@pytest.mark.parametrize("module", MODULES)
def test_each_last_hint_shows_code_that_runs_beside_the_stub(module):
    names = defined_by(material.stub(module))
    for task in syllabus.modules()[module].tasks:
        assert run_examples(task.hints[-1], names), task.id
        assert not re.search(rf"\b{task.name}\(", task.hints[-1])
        # A notebook wraps what is longer, and wrapped code does not run.
        assert max(map(len, task.hints[-1].splitlines()[1:])) <= 80, task.id


@pytest.mark.parametrize("module", MODULES)
def test_a_lesson_is_brief_and_ends_with_questions_and_links(module):
    parts = lessons.parts(module)
    # A closing section is for later, when the student has a model.
    for page in lessons.pages(module):
        text = "\n".join(part.text for part in page.parts)
        before_the_tasks, _, closing = text.partition(LOOK_INSIDE)
        assert len(before_the_tasks.split()) < 1200
        assert len(closing.split()) < 250
        assert [part.kind for part in page.parts].count("answer") <= 3
    assert [part.kind for part in parts].count("answer") >= 2
    assert "picture" in [part.kind for part in parts]
    assert "https://scikit-learn.org/stable/" in parts[-1].text


@pytest.mark.parametrize("module", MODULES)
def test_a_lesson_and_its_pictures_load_only_the_data_that_their_exercise_declares(module):
    exercise = syllabus.modules()[module]
    text = material.lesson(module) + exercise.file("pictures").read_text(encoding="utf-8")
    used = set(re.findall(r"(?:load_|datasets\.)(mnist|titanic|spam)\(", text))
    assert used == set(re.findall(r"mnist|titanic|spam", " ".join(exercise.data)))


@pytest.mark.parametrize("module", [name for name in MODULES if syllabus.modules()[name].explore])
def test_a_lesson_with_a_model_to_explore_ends_by_teaching_that(module):
    closing = material.lesson(module).partition(LOOK_INSIDE)[2]
    assert re.search(r"imshow|kneighbors|coef_", closing)
    assert f"`autograder explore {module}`" in closing
    assert "?" in closing.partition("**A question for the explore page.**")[2]


def test_each_term_of_the_glossary_is_explained_in_its_lesson():
    for module in syllabus.modules().values():
        bold = " ".join(re.findall(r"\*\*(.+?)\*\*", material.lesson(module.name), re.DOTALL))
        words = " ".join(bold.lower().replace("-", " ").split())
        assert [t for t in module.glossary if t.lower().replace("-", " ") not in words] == []


def library_names(solution):
    """Return what a solution imports, and the attributes and keywords that it uses on those."""
    used, own = set(), set()
    for node in ast.walk(ast.parse(solution)):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), attr=name):
                own.add(name)
            case ast.Attribute(attr=name) | ast.alias(name=name):
                used.add(name)
            case ast.Call(func=ast.Attribute(attr="assign")):
                own |= {keyword.arg for keyword in node.keywords}
            case ast.keyword(arg=str(name)):
                used.add(name)
    plain_python = {*dir(str), *dir(list), *dir(dict), "strict", "start"} - {"sort", "update"}
    return used - own - plain_python


def test_each_library_name_in_a_solution_is_in_its_lesson_or_an_earlier_one():
    taught, untaught = set(), {}
    for module in MODULES:
        code = re.findall(r"```.*?```|`[^`]+`", material.lesson(module), re.DOTALL)
        taught |= set(re.findall(r"\w+", " ".join(code)))
        if missing := library_names(material.solution(module)) - taught:
            untaught[module] = missing
    assert untaught == {}


def test_the_curves_need_little_memory_on_all_of_mnist():
    names, rng = defined_by(material.solution("curves")), np.random.default_rng(0)
    y_true, scores = rng.integers(2, size=60_000), rng.normal(size=60_000)
    tracemalloc.start()
    areas = names["average_precision"](y_true, scores), names["roc_auc"](y_true, scores)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert areas == pytest.approx((0.5, 0.5), abs=0.02)
    assert peak < 20_000_000


def test_the_spam_solutions_model_survives_pickling():
    from solutions.spam import build_classifier

    X, y, X_test, _ = datasets.spam()
    model = build_classifier().fit(X[:40], y[:40])
    copy = pickle.loads(pickle.dumps(model))
    assert np.array_equal(copy.predict_proba(X_test[:5]), model.predict_proba(X_test[:5]))


@pytest.mark.parametrize("module", MODULES)
def test_stub_lesson_and_hints_hold_no_line_of_an_answer(module):
    tasks = syllabus.modules()[module].tasks
    hints = [hint for task in tasks for hint in task.hints]
    handed_out = "\n".join([material.stub(module), material.lesson(module), *hints])
    blocks = [match[0] for match in material.SOLUTION_BLOCK.finditer(material.solution(module))]
    lines = [line.strip() for block in blocks for line in block.splitlines()]
    lines = [line for line in lines if not line.startswith("from sklearn")]
    assert [line for line in lines if len(line) > 25 and line in handed_out] == []
    assert len(hints) == 4 * len(tasks)


@pytest.mark.parametrize("task", syllabus.tasks().values(), ids=syllabus.tasks())
def test_each_stub_states_its_limits(task):
    nodes = ast.parse(material.stub(task.module)).body
    statement = ast.get_docstring(next(n for n in nodes if getattr(n, "name", "") == task.name))
    assert f"Time limit: {task.seconds} seconds" in statement
    assert ("By hand" in statement) == task.by_hand


def test_the_stored_mail_expectations_are_the_solutions():
    assert mail_expectations.compute() == real_mail()


def test_the_awkward_messages_are_among_them():
    kinds = " ".join(known["kind"] for known in real_mail()["email_to_text"])
    assert all(kind in kinds for kind in ("unknown default", "bad bytes", "base64"))
    assert any(not known["expected"].strip() for known in real_mail()["email_to_text"])


def test_the_splits_have_their_stated_sizes_and_spare_mail_is_not_test_mail():
    quick, full = datasets.spam(), datasets.spam(full=True)
    assert [len(part) for part in (*quick[::2], *full[::2])] == [800, 200, 2400, 600]
    assert full.y_train.sum() + full.y_test.sum() == 500
    for on_full in (False, True):
        assert set(datasets.spam(on_full, spare=True).X_test) <= set(full.X_train)
    assert datasets.titanic().survived.sum() == 342
