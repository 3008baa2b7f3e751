"""The audit reads every piece of advice for claims about code that it has not seen."""

import subprocess
import sys

import pytest

from autograder.audit.advice import objections
from autograder.checks import Mistake, mistakes


@pytest.fixture(autouse=True)
def undeclared(monkeypatch):
    monkeypatch.setattr(mistakes, "DECLARED", [])


@pytest.mark.parametrize(
    ("advice", "more", "objection"),
    [
        ("Pixels come back, as with np.roll. Lose them.", {}, "speaks of np.roll"),
        ("Use flags. Your pattern is greedy.", {}, "speaks of pattern"),
        ("fillna changes a copy here.", {}, "speaks of fillna"),
        ("Pixels come back, as with np.roll.", {"speaks_of": "roll"}, None),
        ("The area is wrong. Use np.sum. np.diff gives the widths.", {}, None),
        ("y_true comes first.", {}, None),
        ("Use np.trapz.", {}, "np.trapz is not in every"),
        ("Use pd.no_such_thing.", {}, "pd.no_such_thing is not in every"),
    ],
)
def test_advice_speaks_only_of_what_the_code_has_and_the_libraries_offer(advice, more, objection):
    found = objections(Mistake("name", advice, **more), {"y_true"})
    assert [objection in one for one in found] == ([True] if objection else [])


def test_code_without_the_construct_is_told_the_behaviour_or_nothing():
    mistake = Mistake("name", "np.roll wraps.", speaks_of="roll", otherwise="It wraps.")
    assert mistake.for_code("np.roll(a)") is mistake
    assert (mistake.for_code("a % 28").name, mistake.for_code("").advice) == ("name", "It wraps.")
    assert Mistake("name", "np.roll wraps.", speaks_of="roll").for_code("a % 28") is None


@pytest.mark.heavy
def test_the_audit_knows_the_engines_mistakes_before_any_answer_has_failed():
    code = "from autograder.audit import catalogue as c; print(*(m.name for m in c.all_mistakes()))"
    names = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"old-api", "array-as-frame", "overfitting"} <= set(names)
