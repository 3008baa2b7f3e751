"""The example that a student is shown is about their code, and about the fault that is named."""

from tests.helpers import solution_with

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
