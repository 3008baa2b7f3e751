"""The example that a student is shown is about their code, and about the fault that is named."""

from autograder.checks.display import first_difference
from tests.helpers import answer, solution_with

TWO_FAULTS = """
def error_rates(confusion):
    rates = confusion / np.maximum(confusion.sum(axis=0), 1)
    np.fill_diagonal(rates, 0)
    np.fill_diagonal(confusion, 0)
    return rates
"""
EDGES_AND_RELATIVES = """
def add_features(passengers):
    buckets = (np.ceil(passengers["Age"] / 15) - 1) * 15
    return passengers.assign(AgeBucket=buckets, Relatives=passengers["SibSp"] + 1)
"""
ONE_ROW_SHORT = """
def holdout_errors(model, X, y, train, test, right=holdout_errors):
    return right(model, X, y, train[1:], test)
"""
CLIPS_IN_PLACE = """
class RangeClipper(RangeClipper):
    def transform(self, X):
        X[:] = super().transform(X)
        return X
"""


def test_the_example_does_not_show_a_second_fault(grade_source):
    result = grade_source(solution_with("multiclass", TWO_FAULTS), "multiclass.error_rates")
    assert result.mistake == "wrong-axis"
    assert "changed its argument" not in result.finding


def test_advice_on_bucket_edges_comes_with_an_age_on_an_edge(grade_source):
    result = grade_source(solution_with("titanic", EDGES_AND_RELATIVES), "titanic.add_features")
    assert result.mistake == "bucket-edge"
    assert "of the value for 'AgeBucket'" in result.finding


def test_rows_are_named_by_their_numbers(grade_source):
    result = grade_source(solution_with("validation", ONE_ROW_SHORT), "validation.holdout_errors")
    assert result.finding.endswith("fitted on the rows [1], not on its training rows [0, 1].")


def test_a_probes_own_names_are_not_shown(grade_source):
    result = grade_source(solution_with("pipelines", CLIPS_IN_PLACE), "pipelines.RangeClipper")
    assert result.finding.endswith("changed the data that it was given.")


def test_true_and_false_are_shown_as_the_expected_value_has_them(grade_source):
    source = 'def sex_baseline(passengers):\n    return passengers["Sex"] == "Female"'
    assert "returned [0]; expected [1]." in grade_source(source, "titanic.sex_baseline").finding


def test_a_value_that_a_rule_reads_is_shown_as_it_was_returned(grade_source):
    source = 'def email_to_text(raw):\n    return "a  b\\n"'
    finding = grade_source(source, "spam.email_to_text").finding
    assert r"returned 'a  b\n', which counts as 'a b'; expected" in finding


def test_large_numbers_are_not_cut_until_they_look_alike():
    got, expected = {"sum": 12345678.25}, {"sum": 12345678.5}
    assert "is 12345678.2, but should be 12345678.5" in first_difference(got, expected, 1e-6)


def test_the_missing_move_and_the_doubled_one_are_named(grade_source):
    result = grade_source(*answer("shift_augmentation", "moves down twice, and never up"))
    assert "gave no row moved up and 2 rows moved down for the image X[0]" in result.finding


def test_a_flat_array_is_named_where_two_axes_are_needed(grade_source):
    result = grade_source(*answer("shift_augmentation", "gives SciPy the flat image"))
    assert "`image` is flat: it has one axis, with 784 values." in result.finding


def test_advice_does_not_ask_for_what_is_there(grade_source):
    not_raw = grade_source(*answer("spam", "the pattern for links is no raw string"))
    assert "backspace" in not_raw.advice
    assert "[^>]" not in not_raw.advice
    thrown_away = grade_source(*answer("spam", "throws the lowered text away"))
    assert "no effect on your result, even when it is True" in thrown_away.advice
    assert "this changed no variable" in [step.values for step in thrown_away.steps]
