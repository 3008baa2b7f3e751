"""Count how often the line after grading calls two models better, worse or within luck.

python -m benchmarks.comparisons
"""

import functools
import itertools
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC

from autograder.explore import figures
from benchmarks.calibration import (
    KNN,
    ON_THE_PAGE,
    WITH_PCA,
    fitting,
    held_back_answers,
    subject_of,
)
from solutions import spam, titanic

SEEDS = range(200, 215)  # They make 105 pairs. The limits were chosen on other seeds.
Pairs = Iterable[tuple[np.ndarray, np.ndarray]]


def answers(module: str, model: Any) -> np.ndarray:
    return held_back_answers(subject_of(module), fitting(model))


def forests(module: str, *first_steps: Any) -> Pairs:
    models = (make_pipeline(*first_steps, RandomForestClassifier(random_state=s)) for s in SEEDS)
    return itertools.combinations([answers(module, model) for model in models], 2)


def svc(scaled: bool, **settings: Any) -> np.ndarray:
    preprocessor = titanic.build_preprocessor()
    if not scaled:
        preprocessor.set_params(numbers__standardscaler="passthrough")
    return answers("titanic", make_pipeline(preprocessor, SVC(**settings)))


@functools.cache
def counter_of(raw: bytes) -> Counter:
    return spam.to_counters([raw])[0]


def cases() -> Iterator[tuple[str, str, Pairs]]:
    """Yield a module, a question, and pairs of a new model's answers and an old one's."""
    counting = FunctionTransformer(lambda messages: list(map(counter_of, messages)))
    yield "titanic", "one forest, two seeds", forests("titanic", titanic.build_preprocessor())
    yield "mnist_knn", "one forest, two seeds", forests("mnist_knn")
    yield "spam", "one forest, two seeds", forests("spam", counting, spam.WordVectorizer())
    strengths = (0.3, 1, 3, 10)
    scaled, unscaled = ([svc(is_scaled, C=C) for C in strengths] for is_scaled in (True, False))
    pairs = itertools.product(scaled, unscaled)
    yield "titanic", "scaled SVC against unscaled, with C from 0.3 to 10", pairs
    tuned, one = answers("mnist_knn", KNN), answers("mnist_knn", KNeighborsClassifier(1))
    yield "mnist_knn", "k=1 against k=4 with distance weights", [(one, tuned)]
    equal_votes = answers("mnist_knn", KNeighborsClassifier(4))
    yield "mnist_knn", "k=1 against k=4 with equal votes", [(one, equal_votes)]
    yield "mnist_knn", "PCA(50) against none", [(answers("mnist_knn", WITH_PCA), tuned)]
    for module in ("shift_augmentation", "deskew"):
        solution = held_back_answers(subject_of(module), ON_THE_PAGE[module][1])
        yield module, "our solution against the baseline", [(solution, tuned)]


def main() -> None:
    warnings.simplefilter("ignore")
    np.random.seed(0)
    print("| module | models | better | worse | within luck |\n|---|---|---|---|---|")
    for module, question, pairs in cases():
        said = Counter(figures.compare(subject_of(module), new, old) for new, old in pairs)
        counts = f"{said['better']} | {said['worse']} | {said['luck']}"
        print(f"| `{module}` | {question} | {counts} |", flush=True)


if __name__ == "__main__":
    main()
