"""The by-hand watch rests only where a banned call is out of the code's reach."""

import pytest

from autograder.worker.inside import reachable_libraries, state

IMPORTS = """
import functools, numpy as np, pandas as pd, sklearn
from collections import Counter
from sklearn.base import clone
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold
"""


@pytest.mark.parametrize(
    ("code", "is_harmless"),
    [
        ("def task(y): return np.mean(pd.Series(y)), Counter(y), clone(y)", True),
        ("def helper(y): return np.sqrt(y)\ndef task(y): return [helper(v) for v in y]", True),
        ("def task(y):\n    from sklearn.base import clone\n    return clone(y)", True),
        ("def task(y): return f1_score(y, y)", False),
        ("def task(y, score=f1_score): return score(y, y)", False),
        ("def task(y): return sklearn.metrics.f1_score(y, y)", False),
        ("def task(y): return getattr(sklearn, 'met' + 'rics').f1_score(y, y)", False),
        ("def task(y):\n    import yellowbrick", False),
        ("def task(y): return eval('f1_score')(y, y)", False),
        ("def task(y): return globals()['f1_score'](y, y)", False),
        ("scores = {'f': [f1_score]}\ndef task(y): return scores['f'][0](y, y)", False),
        ("scores = np.array([f1_score])\ndef task(y): return scores[0](y, y)", False),
        ("score = functools.partial(f1_score)\ndef task(y): return score(y, y)", False),
        ("score = np.vectorize(f1_score)\ndef task(y): return score(y, y)", False),
        ("task = functools.cache(lambda y: f1_score(y, y))", False),
        ("task = (lambda f: lambda y: f(y, y))(f1_score)", False),
        ("folds = KFold()\ndef task(y): return folds.split(y)", False),
        ("class Folds(KFold): pass\ndef task(y): return Folds().split(y)", False),
        ("class task:\n    @staticmethod\n    def fit(y): return f1_score(y, y)", False),
    ],
)
def test_what_a_task_can_reach(monkeypatch, code, is_harmless):
    monkeypatch.setattr(state, "shown_names", {"answer": "answer.py"})
    names = {"__name__": "answer"}
    exec(compile(IMPORTS + code, "answer", "exec"), names)
    assert reachable_libraries.is_harmless(names["task"]) == is_harmless
