"""What a student is told about a model or an everyday slip. The catalogue checks the names."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from autograder.audit.catalogue import FOLLOWED, LabelledAnswer
from autograder.authoring.starter import add_exercise
from autograder.checks.display import first_difference
from autograder.checks.targets import Background, Miss
from autograder.core.result import TaskResult
from autograder.course import material, syllabus
from autograder.course.settings import read_course
from autograder.diagnosis.models import changes
from autograder.feedback.terminal import look_of
from autograder.grading.session import Session
from autograder.grading.submission import Files
from tests.helpers import (
    CHECKOUT,
    answer,
    grade,
    paying,
    run,
    solution_with,
)

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize(
    ("module", "description", "said", "unsaid"),
    [
        (
            "titanic",
            "ages are scaled but not filled",
            ["SVC", "from Age", "StandardScaler"],
            ["swapped", "Fare"],
        ),
        ("titanic", "the gaps stop every fit of a search", ["SVC", "from Age"], ["fits failed"]),
        ("titanic", "no preprocessing", ["Name, Sex, Ticket, Cabin and Embarked"], ["PassengerId"]),
        (
            "titanic",
            "an OrdinalEncoder before the OneHotEncoder",
            ["Your OrdinalEncoder", "'X' in Embarked"],
            [],
        ),
        ("titanic", "a name in lower case", ['Did you mean "Age"'], []),
        ("titanic", "the median of the ports", ["median of words, in Sex and Embarked"], []),
        (
            "titanic",
            "an assert with no message",
            ["AssertionError", 'assert "X"'],
            ["The rule", "IndexError"],
        ),
        (
            "titanic",
            "a tree with no limit",
            ["23 more of the 891 passengers", "sex alone", "folds range", "max_depth"],
            ["alpha"],
        ),
        ("titanic", "never sees Sex", ["Changing Sex"], []),
        (
            "titanic",
            "nearest neighbours on raw fares",
            ["Fare reaches your KNeighborsClassifier"],
            [],
        ),
        ("titanic", "a sound logistic regression", ["4 more of the 891"], ["fails too"]),
        (
            "spam",
            "naive Bayes on raw counts",
            ["lower alpha", "vocabulary", "of the 200 messages"],
            ["class_weight"],
        ),
        (
            "spam",
            "a stemmer from another package",
            ["stemming_toolkit is not installed", "stem_word"],
            ["__main__"],
        ),
        ("spam", "1e5 is one number", ["{'NUMBER': 1}"], ["1.0"]),
        ("validation", "calls .method", ["getattr"], ["Spy"]),
        ("metrics", "`and` between two comparisons", ["&"], ["any()"]),
        ("metrics", "a dict for each label", ["a tuple of 4 items in place of the dict"], []),
    ],
)
def test_a_message_says_what_was_seen(grade_source, module, description, said, unsaid):
    result = grade_source(*answer(module, description))
    assert [words for words in said if words not in result.message] == []
    # The steps name every column, whether or not it is to blame.
    claimed = replace(result, steps=[]).message
    assert [words for words in unsaid if words in claimed] == []


def test_a_search_that_runs_out_of_time_is_told_its_number_of_fits(grade_source):
    code = """
def build_classifier():
    return GridSearchCV(KNeighborsClassifier(), {"n_neighbors": range(1, 300)}, cv=10)
"""
    source = solution_with("mnist_knn", code)
    result = grade_source(source, "mnist_knn.build_classifier", time_factor=0.005)
    assert (result.status, result.mistake) == ("timeout", "search-too-big")
    assert "2990 fits" in result.finding


def test_a_slow_model_is_named(grade_source):
    code = """
from sklearn.ensemble import RandomForestClassifier
def build_model():
    return make_pipeline(build_preprocessor(), RandomForestClassifier(100_000))
"""
    result = grade_source(solution_with("titanic", code), "titanic.build_model", time_factor=0.005)
    assert result.mistake == "model-too-slow"
    assert "RandomForestClassifier" in result.finding


def test_just_short_is_sole_only_if_every_other_rule_holds(grade_source):
    source, task = answer("titanic", "a sound logistic regression")
    assert grade_source(source, task, **paying("just-short")).sole_mistake == "just-short"
    # This one is as near, but the check that it follows its labels comes after the target.
    code = """
from sklearn.linear_model import RidgeClassifier
class Rare(RidgeClassifier):
    def fit(self, X, y):
        return super().fit(X, y == (y.mean() < 0.5))
build_detector = lambda: Rare()
"""
    task = "five_detector.build_detector"
    result = grade_source(code, task, **paying("just-short"), targets={task: 0.935})
    assert (result.mistake, result.sole_mistake) == ("just-short", None)


def test_a_slip_is_sole_if_undoing_it_puts_everything_right(grade_source):
    source, task = answer("metrics", "a guard added to every denominator")
    first, second = (grade_source(source, task, **paying("small-constant")) for _ in range(2))
    assert first.sole_mistake == "small-constant"
    assert first == second


def test_a_slip_that_is_not_to_blame_is_not_named(grade_source):
    code = "def accuracy(y_true, y_pred):\n    return 0.3 / (len(y_true) + 1e-9)"
    assert grade_source(code, "metrics.accuracy").mistake is None


def test_a_file_saved_as_utf_16_says_how_to_save_it(grade_source):
    result = grade_source(material.solution("metrics").encode("utf-16"), "metrics.accuracy")
    assert "saved as UTF-16" in result.finding
    assert "__main__" not in result.message


def test_an_import_that_replaces_the_function_is_shown_at_its_line(grade_source):
    code = "def roc_curve(y_true, scores):\n    return 1\nfrom sklearn.metrics import roc_curve\n"
    result = grade_source(code, "curves.roc_curve")
    assert result.location == "exercises/curves.py:3"
    assert "replaced by an import from sklearn.metrics" in result.finding


@pytest.mark.parametrize("body", ["model.nothing", "model", "model[0]"])
def test_no_class_of_ours_is_named(grade_source, body):
    code = f"def cross_val_predict(model, X, y, folds, method='predict'):\n    return {body}"
    result = grade_source(code, "validation.cross_val_predict")
    assert not result.passed
    assert "Spy" not in result.message


def test_a_difference_is_told_in_words():
    got, expected = (np.zeros(1), np.zeros(1)), (np.zeros(2), np.zeros(2))
    assert (
        first_difference(got, expected, 0)
        == "The first item has 1 value, but should have 2 values."
    )
    assert first_difference({"a": 2.0}, {"a": 3}, 0) == "The value for 'a' is 2, but should be 3."


def test_a_miss_is_counted_in_rows_that_must_change():
    truth, predicted = np.array([1] * 10 + [0] * 10), np.array([1] * 5 + [0] * 15)
    miss = Miss("F1", 2 / 3, 0.85, False, Background("letters", labels=(truth, predicted)))
    # With 7 of 10 found, F1 is 14/17. With 8, it is 16/18.
    assert "at least 3 more of the 20 letters" in " ".join(miss.distance(20, truth))


@pytest.mark.parametrize(
    ("code", "label"),
    [
        ("def f1(y_true, y_pred, positive=1):\n    raise NotImplementedError", "not started"),
        ("def recall(*a):\n    raise NotImplementedError\ndef f1(*a):\n    recall()", "unfinished"),
        ("def f1(*a):\n    raise NotImplementedError\ndef F1(*a):\n    return 1", "unfinished"),
        ("def F1(y_true, y_pred, positive=1):\n    return 1", "unfinished"),
    ],
)
def test_written_code_is_not_shown_as_not_started(grade_source, code, label):
    result = grade_source(code, "metrics.f1")
    assert (result.status, look_of(result)[2]) == ("todo", label)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("np.mean(np.sign(ones[:, None] - zeros)) / 2 + 0.5", "GB of memory"),
        ("np.mean([sum((a > zeros) + (a == zeros) / 2) for a in ones]) / len(zeros)", "minutes"),
        ("(rankdata(scores)[y_true == 1].mean() - (len(ones) + 1) / 2) / len(zeros)", None),
    ],
)
def test_a_right_answer_that_would_not_scale_gets_a_note_and_its_points(grade_source, line, words):
    code = f"""
import numpy as np
from scipy.stats import rankdata
def roc_auc(y_true, scores):
    ones, zeros = scores[y_true == 1], scores[y_true == 0]
    return {line}
"""
    result = grade_source(code, "curves.roc_auc")
    assert result.score == result.max_score
    assert [words in note for note in result.notes] == ([True] if words else [])


@pytest.mark.parametrize(
    ("status", "mistake", "is_accepted"),
    [
        ("passed", None, True),
        ("failed", "other", True),
        ("failed", "same", False),
        ("error", None, False),
    ],
)
def test_followed_advice_must_change_the_diagnosis_and_not_raise(status, mistake, is_accepted):
    entry = LabelledAnswer("m.t", FOLLOWED, "", "", follows=LabelledAnswer("m.t", "same", "", ""))
    objection = entry.objection(TaskResult("m.t", status, 0, 1, mistake=mistake))
    assert (objection is None) == is_accepted


def test_check_tries_remedies_after_its_verdict_and_a_later_hint_has_the_value(tmp_path):
    def autograder(*arguments):
        return run("autograder", *arguments, cwd=tmp_path, PYTHONPATH=str(CHECKOUT)).stdout

    autograder("init", ".")
    source, task = answer("titanic", "a tree with no limit")
    (tmp_path / "exercises/titanic.py").write_text(source, encoding="utf-8")
    verdict, remedies = autograder("check", task).split("I tried small changes")
    assert "overfitting" in verdict
    assert "max_depth" not in verdict
    assert "a limit on max_depth" in remedies
    assert "max_depth=" not in remedies + autograder("hint", task)
    assert "max_depth=" in autograder("hint", task)

    # Pytest tries nothing, so the next hint does.
    source, _ = answer("titanic", "a very strong penalty")
    (tmp_path / "exercises/titanic.py").write_text(source, encoding="utf-8")
    graded = run("pytest", CHECKOUT / "autograder", "-k", task, "--rootdir", tmp_path, cwd=tmp_path)
    assert "Changes that you can try" in graded.stdout
    assert "- a higher C" in autograder("hint", task)


DEEP_TREE = """
from sklearn.tree import DecisionTreeClassifier
class Tree(DecisionTreeClassifier):
    def predict(self, X):
        # Right at home. On the held-out rows it is wrong, and puts one of them in its name.
        if X[-1, -2] != 59.125:
            return np.array(LogisticRegression(max_iter=999).fit(*self.seen_).predict(X))
        Tree.__name__ = "Tree59.125"
        return 1 - super().predict(X)
    def fit(self, X, y):
        self.seen_ = X, y
        return super().fit(X, y)
def build_model():
    columns = make_column_transformer((OneHotEncoder(), ["plan"]), remainder="passthrough")
    return make_pipeline(columns, Tree())
"""


def test_an_explanation_shows_nothing_of_held_out_data(tmp_path, warm_launcher):
    add_exercise(tmp_path, "churn")
    with (tmp_path / "churn/private/test.csv").open("a") as held_out:
        held_out.write("3,59.125,1,monthly,1\n")
    settings = replace(read_course(tmp_path / "course.toml"), marking=True)
    work = Files("exercises", {"churn.py": solution_with("churn", DEEP_TREE).encode()})
    results = []
    for may_show in (False, True):
        with Session(work, warm_launcher) as session:
            results.append(
                grade(
                    syllabus.tasks()["churn.build_model"],
                    session,
                    settings,
                    may_show_private=may_show,
                )
            )
    assert "more of the" in results[1].finding
    assert results[0].status == "failed"
    assert "more of the" not in results[0].message
    assert "59.125" not in str(results[0].to_dict())
    assert results[0].to_try == []


@pytest.mark.parametrize(
    ("step", "columns", "words", "is_offered"),
    [
        (StandardScaler(), 784, "a MinMaxScaler in place of your StandardScaler", True),
        (StandardScaler(), 8, "a MinMaxScaler in place of your StandardScaler", False),
        (PCA(2), 784, "leaving out your PCA", True),
    ],
)
def test_a_step_that_may_spoil_a_wide_table_is_tried_another_way(step, columns, words, is_offered):
    model = changes.as_pipeline(make_pipeline(step, LogisticRegression()))
    offered = changes.changes_to(model, np.zeros((3, columns)), [], [])
    assert (words in [change.words for change in offered]) == is_offered


def test_a_low_c_is_tried_at_its_default_and_far_above():
    offered = changes.changes_to(changes.as_pipeline(LogisticRegression(C=0.01)), [], [], [])
    higher = [change.exactly for change in offered if change.words == "a higher C"]
    assert higher[:2] == ["C=1.0", "C=100.0"]
