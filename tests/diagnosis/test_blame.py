"""A failure is laid at the task in which it starts, and at no other."""

import pytest

from autograder.course.policy import Policy
from tests.helpers import WRONG_PRECISION, solution_with

PAID = ("empty-denominator", "recall-instead", "no-factor-two", "wrong-column-name")
PAYING = {"marking": True, "policy": Policy(partial=dict.fromkeys(PAID, 0.5))}
NAN_PRECISION = """
def precision(y_true, y_pred, positive=1):
    return np.mean(y_true[y_pred == positive] == positive)
"""
F1 = """
def f1(y_true, y_pred, positive=1):
    p, r = precision(y_true, y_pred, positive=positive), recall(y_true, y_pred, positive)
    return {} if p + r else 0.0
"""
RIGHT_F1, HALF_F1 = F1.format("2 * p * r / (p + r)"), F1.format("p * r / (p + r)")


def test_a_wrong_call_is_told_and_carries_its_mistake_through_every_task_above(grade_source):
    source = solution_with("metrics", NAN_PRECISION + RIGHT_F1)
    above = grade_source(source, "metrics.f1", "metrics.averaged_f1", **PAYING)
    root = grade_source(source, "metrics.precision", **PAYING)
    assert root.sole_mistake == "empty-denominator"
    for result in above:
        assert result.finding.startswith(f"{result.id.split('.')[1]} called precision(y_true=[")
        assert "which returned nan; expected 0.0." in result.finding
        assert (result.caused_by, result.location, result.steps) == (root.id, root.location, [])
        assert (result.advice, result.sole_mistake) == (root.advice, root.sole_mistake)


def test_a_second_fault_behind_a_wrong_call_earns_no_partial_credit(grade_source):
    source = solution_with("metrics", WRONG_PRECISION + HALF_F1)
    result = grade_source(source, "metrics.f1", **PAYING)
    assert (result.status, result.sole_mistake) == ("failed", None)


def test_a_failing_task_that_was_right_on_this_input_is_not_mentioned(grade_source):
    result = grade_source(solution_with("metrics", NAN_PRECISION + HALF_F1), "metrics.f1")
    assert (result.mistake, result.caused_by, result.notes) == ("no-factor-two", "", [])


def test_a_failing_task_that_was_never_called_is_not_mentioned(grade_source):
    code = """
def html_to_text(html):
    return ""
def email_to_text(raw):
    message = email.message_from_bytes(raw)
    return html_to_text(raw) if message["Never"] else message.get_payload()[3]
"""
    result = grade_source(solution_with("spam", code), "spam.email_to_text")
    assert result.uses == ["spam.html_to_text"]
    assert (result.caused_by, result.notes) == ("", [])


def test_a_call_is_judged_by_an_input_of_the_rule_that_holds_its_arguments(grade_source):
    result = grade_source(
        solution_with("spam", "def html_to_text(html):\n    return html"), "spam.email_to_text"
    )
    assert "email_to_text called html_to_text(html='<p>" in result.finding


def test_the_deepest_wrong_call_is_the_cause(grade_source):
    source = solution_with(
        "shift_augmentation", "def shift_image(picture, a, b):\n    return picture"
    )
    for result in grade_source(
        source, "shift_augmentation.augment", "shift_augmentation.train_augmented"
    ):
        assert (result.caused_by, result.mistake) == ("shift_augmentation.shift_image", None)


def test_a_crash_in_a_passing_task_is_shown_at_the_callers_line(grade_source):
    code = """
def cross_val_augmented(model, X, y, folds):
    return [clone(model).fit(*augment(train, y)).score(X[test], y[test]) for train, test in folds]
"""
    source = solution_with("shift_augmentation", code)
    result = grade_source(source, "shift_augmentation.cross_val_augmented")
    assert result.location.endswith(f":{len(source.splitlines())}")
    assert "called augment(X=array([" in result.finding
    assert "train = array([" in result.steps[-1].values
    assert "shift_image" not in result.message


def test_a_task_is_not_blamed_for_arguments_that_its_rules_never_give(grade_source):
    code = """
def f1(y_true, y_pred, positive=1):
    return precision(list(y_true), list(y_pred), positive) + 1
"""
    result = grade_source(solution_with("metrics", NAN_PRECISION + code), "metrics.f1")
    assert result.caused_by == ""


def test_tasks_that_use_each_other_are_not_sent_round_in_a_circle(grade_source):
    code = """
def precision(y_true, y_pred, positive=1):
    return recall(y_pred, y_true, positive) if len(y_true) > 999 else 7
def recall(y_true, y_pred, positive=1):
    return precision(y_pred, y_true, positive)
"""
    results = grade_source(solution_with("metrics", code), "metrics.recall", "metrics.precision")
    assert [(result.status, result.caused_by) for result in results] == [("failed", "")] * 2


@pytest.mark.parametrize("order", [1, -1])
def test_a_model_that_fails_as_its_part_does_is_a_knock_on_in_any_order(grade_source, order):
    code = """
def build_preprocessor():
    return ColumnTransformer([("ages", SimpleImputer(), ["age"])])
"""
    ids = ["titanic.build_preprocessor", "titanic.build_model"][::order]
    part, model = grade_source(solution_with("titanic", code), *ids, **PAYING)[::order]
    assert (model.caused_by, model.mistake) == (part.id, "wrong-column-name")
    assert model.sole_mistake == part.sole_mistake


MAIL_MODEL = """
def build_classifier():
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import FunctionTransformer

    to_texts = FunctionTransformer(lambda messages: [email_to_text(raw) for raw in messages])
    return make_pipeline(to_texts, TfidfVectorizer(), LogisticRegression())
"""
STRICT_UTF_8 = """
def email_to_text(raw):
    parts = email.message_from_bytes(raw).walk()
    plain = [part for part in parts if part.get_content_type() == "text/plain"]
    return " ".join(part.get_payload(decode=True).decode() for part in plain)
"""


def test_a_crash_inside_a_task_is_that_tasks_whichever_step_called_it(grade_source):
    result = grade_source(solution_with("spam", STRICT_UTF_8 + MAIL_MODEL), "spam.build_classifier")
    assert (result.caused_by, result.mistake) == ("spam.email_to_text", None)
    assert result.finding.startswith("build_classifier called email_to_text(raw=b")
    assert "decode()" in result.steps[-1].code


@pytest.mark.parametrize(
    ("wrong_result", "is_drawn"),
    [("right(image, dy, dx)", True), ("right(image, dx, dy) + 1", False)],
)
def test_a_picture_is_drawn_only_where_it_shows_the_difference(
    grade_source, wrong_result, is_drawn
):
    code = (
        f"def shift_image(image, dx, dy, right=shift_image):\n    return {wrong_result}\n"
        "def augment(X, y):\n"
        "    moves = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, 1)]\n"
        "    return np.array([shift_image(x, *m) for m in moves for x in X]), np.tile(y, 5)"
    )
    source = solution_with("shift_augmentation", code)
    shift, augment = grade_source(
        source, "shift_augmentation.shift_image", "shift_augmentation.augment"
    )
    assert bool(shift.drawings) == is_drawn
    assert (augment.caused_by, augment.drawings) == ("shift_augmentation.shift_image", [])
