"""Measure honest and wrong models against each accuracy target, and print a Markdown table.

python -m benchmarks.calibration [--full | --explore] [--only WORD]
"""

import argparse
import functools
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np
from scipy import ndimage
from sklearn import metrics
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier, SGDClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from autograder.explore import figures, topics
from autograder.explore.subject import Subject
from autograder.packs.classification import datasets
from solutions import deskew, mnist_knn, multilabel, shift_augmentation, spam, titanic

SEEDS = range(10)


@dataclass(frozen=True)
class Target:
    title: str
    measure: Callable[[Any], float]
    honest: dict[str, Any]
    wrong: dict[str, Any]


def digit_accuracy(model: Any, full: bool = False, shifts: bool = False) -> float:
    X, y, X_test, y_test = datasets.mnist(full)
    return model.fit(*(shift_augmentation.augment(X, y) if shifts else (X, y))).score(
        X_test, y_test
    )


def five_auc(model: Any) -> float:
    X, y, X_test, y_test = datasets.mnist()
    return metrics.roc_auc_score(y_test == 5, model.fit(X, y == 5).decision_function(X_test))


def multilabel_f1(model: Any) -> float:
    X, y, X_test, y_test = datasets.mnist()
    predicted = model.fit(X, multilabel.digit_labels(y)).predict(X_test)
    return metrics.f1_score(multilabel.digit_labels(y_test), predicted, average="macro")


def denoising_error(model: Any, direction: str = "noisy to clean") -> float:
    X, _, X_test, _ = datasets.mnist()
    kinds = {"clean": X, "noisy": multilabel.add_noise(X, 0)}
    source, target = (kinds[kind] for kind in direction.split(" to "))
    clean = X_test[::4]
    cleaned = model.fit(source, target).predict(multilabel.add_noise(clean, 1))
    return metrics.mean_absolute_error(clean, cleaned)


def survival_accuracy(model: Any, scaled: bool = True) -> float:
    preprocessor = titanic.build_preprocessor()
    if not scaled:
        preprocessor.set_params(numbers__standardscaler="passthrough")
    X, y, _ = datasets.titanic()
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return cross_val_score(make_pipeline(preprocessor, model), X, y, cv=folds).mean()


@functools.cache
def word_counts(full: bool) -> datasets.Split:
    X, y, X_test, y_test = datasets.spam(full)
    counters, test_counters = (
        [spam.count_words(spam.email_to_text(raw)) for raw in side] for side in (X, X_test)
    )
    vectorizer = spam.WordVectorizer().fit(counters)
    return datasets.Split(
        vectorizer.transform(counters), y, vectorizer.transform(test_counters), y_test
    )


def spam_score(model: Any, score: Callable[..., float], full: bool) -> float:
    X, y, X_test, y_test = word_counts(full)
    return score(y_test, model.fit(X, y).predict(X_test), zero_division=0)


def moved_by_whole_pixels(images: np.ndarray, shear: float) -> np.ndarray:
    """Centre each digit and, if `shear` is 1, straighten it, with no interpolation."""
    down, across = np.indices((28, 28)) - deskew.MIDDLE
    moved = []
    for image in images:
        row, column = deskew.ink_centre(image)
        sources = [row + down, column + across + shear * deskew.slant(image) * down]
        moved.append(ndimage.map_coordinates(image.reshape(28, 28), sources, order=0).ravel())
    return np.array(moved)


def with_options(model: Any, **options: Any) -> tuple[Any, dict[str, Any]]:
    return model, options


KNN = KNeighborsClassifier(4, weights="distance")
WITH_PCA = make_pipeline(PCA(50, svd_solver="randomized"), KNN)
FOREST = RandomForestClassifier()
NEIGHBOURS = {"k=4, distance": KNN, "k=3": KNeighborsClassifier(3), "PCA(50), k=4": WITH_PCA}
UNTUNED = {"defaults": KNeighborsClassifier(), "standardised": make_pipeline(StandardScaler(), KNN)}
STRAIGHTENED = {
    "interpolated": deskew.build_classifier(),
    "whole pixels": make_pipeline(
        FunctionTransformer(moved_by_whole_pixels, kw_args={"shear": 1}), KNN
    ),
}
LEFT_LEANING = {
    "only centred": make_pipeline(
        FunctionTransformer(moved_by_whole_pixels, kw_args={"shear": 0}), KNN
    ),
    "as written": KNN,
}
FILTERS = {
    "tf-idf, logistic (C=100)": make_pipeline(
        TfidfTransformer(sublinear_tf=True), LogisticRegression(C=100)
    ),
    "counts, logistic": LogisticRegression(max_iter=1000),
    "counts, forest": FOREST,
    "counts, naive Bayes": MultinomialNB(),
}
LAZY_FILTERS = {
    "always ham": DummyClassifier(),
    "tf-idf, logistic (C=0.3)": make_pipeline(TfidfTransformer(), LogisticRegression(C=0.3)),
}

QUICK = [
    Target(
        "five detector: ROC AUC >= 0.92",
        five_auc,
        {
            "SGD": SGDClassifier(),
            "min-max, SGD": make_pipeline(MinMaxScaler(), SGDClassifier()),
            "ridge": RidgeClassifier(),
        },
        {"SGD, one pass, huge penalty": SGDClassifier(alpha=1e6, max_iter=1)},
    ),
    Target(
        "scaled classifier: accuracy >= 0.83",
        digit_accuracy,
        {
            "min-max, SGD": make_pipeline(MinMaxScaler(), SGDClassifier()),
            "standardised, SGD": make_pipeline(StandardScaler(), SGDClassifier()),
            "standardised, logistic": make_pipeline(StandardScaler(), LogisticRegression()),
        },
        {"raw SGD": SGDClassifier()},
    ),
    Target(
        "multilabel: macro F1 >= 0.90",
        multilabel_f1,
        {"KNN": KNeighborsClassifier(), "forest": FOREST},
        {"one tree": DecisionTreeClassifier(), "guessing": DummyClassifier(strategy="stratified")},
    ),
    Target(
        "denoiser: error <= 22",
        denoising_error,
        {"KNN regressor": KNeighborsRegressor(), "ridge": Ridge()},
        {
            "swapped": with_options(KNeighborsRegressor(), direction="clean to noisy"),
            "clean to clean": with_options(KNeighborsRegressor(), direction="clean to clean"),
            "the mean image": DummyRegressor(),
        },
    ),
    Target("KNN, quick: accuracy >= 0.90", digit_accuracy, NEIGHBOURS, UNTUNED),
    Target(
        "shifts, quick: accuracy >= 0.93",
        digit_accuracy,
        {"four shifts": with_options(KNN, shifts=True)},
        {"no shifts": KNN},
    ),
    Target("deskew, quick: accuracy >= 0.95", digit_accuracy, STRAIGHTENED, LEFT_LEANING),
    Target(
        "Titanic: accuracy >= 0.80",
        survival_accuracy,
        {
            "scaled SVC": SVC(),
            "forest": FOREST,
            "boosting": GradientBoostingClassifier(),
            "logistic": LogisticRegression(),
        },
        {
            "unscaled SVC": with_options(SVC(), scaled=False),
            "sex alone": DecisionTreeClassifier(max_depth=1),
        },
    ),
    Target(
        "spam, quick: F1 >= 0.85",
        lambda m: spam_score(m, metrics.f1_score, False),
        FILTERS,
        LAZY_FILTERS,
    ),
]
FULL = [
    Target(
        "KNN, full: accuracy >= 0.97", lambda m: digit_accuracy(m, full=True), NEIGHBOURS, UNTUNED
    ),
    Target(
        "shifts, full: accuracy >= 0.975",
        functools.partial(digit_accuracy, full=True),
        {"four shifts": with_options(KNN, shifts=True)},
        {"no shifts": KNN},
    ),
    Target(
        "deskew, full: accuracy >= 0.98",
        functools.partial(digit_accuracy, full=True),
        STRAIGHTENED,
        LEFT_LEANING,
    ),
    Target(
        "spam, full: precision >= 0.95",
        lambda m: spam_score(m, metrics.precision_score, True),
        FILTERS,
        LAZY_FILTERS,
    ),
    Target(
        "spam, full: recall >= 0.90",
        lambda m: spam_score(m, metrics.recall_score, True),
        FILTERS,
        LAZY_FILTERS,
    ),
]


Train = Callable[[Any, Any], Any]  # From X and y to a fitted model.


def fitting(model: Any) -> Train:
    return lambda X, y: clone(model).fit(X, y)


# For each page of `autograder explore`: its baseline, and our solution.
ON_THE_PAGE: dict[str, tuple[Train, Train]] = {
    "mnist_knn": (fitting(NearestCentroid()), fitting(mnist_knn.build_classifier())),
    "shift_augmentation": (
        fitting(KNN),
        functools.partial(shift_augmentation.train_augmented, KNN),
    ),
    "deskew": (fitting(KNN), fitting(deskew.build_classifier())),
    "titanic": (
        lambda X, y: SimpleNamespace(predict=titanic.sex_baseline),
        fitting(titanic.build_model()),
    ),
    "spam": (
        fitting(DummyClassifier(strategy="constant", constant=1)),
        fitting(spam.build_classifier()),
    ),
}


def subject_of(module: str) -> Subject:
    return topics.subject_of(topics.find_task(module))


def held_back_answers(subject: Subject, train: Train, rounds: int | None = None) -> np.ndarray:
    """Return each round's predictions, as the explorer would get them from a worker."""
    answers = np.zeros((len(subject.rounds[:rounds]), len(subject.y)), dtype=int)
    for predicted, splits in zip(answers, subject.rounds, strict=False):
        for rows, held_back in splits:
            model = train(subject.rows(rows), subject.y[rows])
            predicted[held_back] = subject.places_of(model.predict(subject.rows(held_back)))
    return answers[:, subject.held_back]


def page_figures(module: str) -> list[float]:
    """Return what belongs in the module's [explore] as baseline_score and solution_score."""
    subject = subject_of(module)
    return [figures.score(subject, held_back_answers(subject, t, 1)) for t in ON_THE_PAGE[module]]


def spread(target: Target, candidate: Any) -> str:
    """Return the range of the figure over seeds, or its one value."""
    model, options = candidate if isinstance(candidate, tuple) else (candidate, {})
    is_random = any(name.endswith("random_state") for name in model.get_params())
    figures = []
    for seed in SEEDS if is_random else SEEDS[:1]:
        np.random.seed(seed)
        figures.append(target.measure(clone(model), **options))
    low, high = f"{min(figures):.4f}", f"{max(figures):.4f}"
    return low if low == high else f"{low} to {high}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="the targets on the full data")
    parser.add_argument("--explore", action="store_true", help="the figures of the explore pages")
    parser.add_argument("--only", default="", metavar="WORD", help="the targets with this word")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    if options.explore:
        print("| module | baseline | our solution |\n|---|---|---|")
        for module in ON_THE_PAGE:
            print(f"| `{module}` |", *(f"{figure:.4f} |" for figure in page_figures(module)))
        return
    print("| target | honest models | wrong models |\n|---|---|---|")
    for target in (one for one in (FULL if options.full else QUICK) if options.only in one.title):
        cells = [
            "<br>".join(f"{name}: {spread(target, model)}" for name, model in group.items())
            for group in (target.honest, target.wrong)
        ]
        print(f"| {target.title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
