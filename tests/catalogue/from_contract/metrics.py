"""Model-written and model-labelled answers, made from the stubs and a list of mistakes."""

from collections import Counter, namedtuple
from fractions import Fraction
from functools import lru_cache
import statistics

import numpy as np
import pandas as pd


# %% confusion_matrix | right | pandas crosstab, reindexed, returned as a DataFrame
def confusion_matrix(y_true, y_pred):
    labels = sorted(set(y_true.tolist()) | set(y_pred.tolist()))
    table = pd.crosstab(
        pd.Series(y_true.tolist(), name="actual"), pd.Series(y_pred.tolist(), name="predicted")
    )
    return table.reindex(index=labels, columns=labels, fill_value=0)


# %% confusion_matrix | right | Counter of pairs, tuple of tuples of floats
def confusion_matrix(y_true, y_pred):
    pairs = Counter(zip(y_true.tolist(), y_pred.tolist()))
    labels = sorted({label for pair in pairs for label in pair})
    return tuple(tuple(float(pairs[a, p]) for p in labels) for a in labels)


# %% confusion_matrix | predicted-only-class | a class that is only predicted is left out
def confusion_matrix(y_true, y_pred):
    labels = np.unique(y_true)
    return np.array([[np.sum((y_true == a) & (y_pred == p)) for p in labels] for a in labels])


# %% confusion_matrix | unsorted-labels | labels turned into text before sorting, so 10 comes before 2
def confusion_matrix(y_true, y_pred):
    actual, predicted = y_true.astype(str), y_pred.astype(str)
    labels = sorted(set(actual) | set(predicted))
    return np.array([[np.sum((actual == a) & (predicted == p)) for p in labels] for a in labels])


# %% confusion_matrix | overflow | the matrix takes the dtype of integer labels, so uint8 counts wrap at 256
def confusion_matrix(y_true, y_pred):
    labels = np.union1d(y_true, y_pred)
    dtype = y_true.dtype if np.issubdtype(y_true.dtype, np.integer) else int
    matrix = np.zeros((len(labels), len(labels)), dtype=dtype)
    np.add.at(matrix, (np.searchsorted(labels, y_true), np.searchsorted(labels, y_pred)), 1)
    return matrix


# %% accuracy | right | trace of the confusion matrix
def accuracy(y_true, y_pred):
    matrix = np.asarray(confusion_matrix(y_true, y_pred))
    return np.trace(matrix) / matrix.sum()


# %% accuracy | right | plain loop with a print, float32 result
def accuracy(y_true, y_pred):
    wrong = 0
    for i in range(len(y_true)):
        if y_true[i] != y_pred[i]:
            wrong += 1
    print("wrong:", wrong)
    return np.float32(1 - wrong / len(y_true))


# %% accuracy | binary-only | only labels 0 and 1: (TP + TN) / n
def accuracy(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    tn = np.sum((y_true == 0) & (y_pred == 0))
    return (tp + tn) / len(y_true)


# %% accuracy | unnamed | each array is encoded on its own before comparing
def accuracy(y_true, y_pred):
    actual = np.unique(y_true, return_inverse=True)[1]
    predicted = np.unique(y_pred, return_inverse=True)[1]
    return float(np.mean(actual == predicted))


# %% accuracy | unnamed | reads the True share from value_counts, KeyError when nothing is right
def accuracy(y_true, y_pred):
    shares = pd.Series(y_true == y_pred).value_counts(normalize=True).to_dict()
    return shares[True]


# %% precision | right | plain Python, ZeroDivisionError caught
def precision(y_true, y_pred, positive=1):
    flagged = [a for a, p in zip(y_true.tolist(), y_pred.tolist()) if p == positive]
    try:
        return flagged.count(positive) / len(flagged)
    except ZeroDivisionError:
        return 0


# %% precision | right | divides by zero with a warning, then nan_to_num
def precision(y_true, y_pred, positive=1):
    flagged = y_pred == positive
    return np.nan_to_num(np.sum(y_true[flagged] == positive) / np.sum(flagged))


# %% precision | empty-denominator | NaN on an empty denominator
def precision(y_true, y_pred, positive=1):
    return np.mean(y_true[y_pred == positive] == positive)


# %% precision | positive-ignored | `positive or 1` replaces the label 0 by the default
def precision(y_true, y_pred, positive=None):
    positive = positive or 1
    flagged = y_pred == positive
    return float(np.mean(y_true[flagged] == positive)) if flagged.any() else 0.0


# %% precision | empty-denominator | looks positive up in the label list, ValueError when it is in neither array
def precision(y_true, y_pred, positive=1):
    i = np.union1d(y_true, y_pred).tolist().index(positive)
    matrix = np.asarray(confusion_matrix(y_true, y_pred))
    total = matrix[:, i].sum()
    return matrix[i, i] / total if total else 0.0


# %% recall | right | precision with the arrays swapped
def recall(y_true, y_pred, positive=1):
    return precision(y_pred, y_true, positive)


# %% recall | right | pandas groupby and a default lookup
def recall(y_true, y_pred, positive=1):
    frame = pd.DataFrame({"label": y_true, "hit": y_true == y_pred})
    return frame.groupby("label")["hit"].mean().to_dict().get(positive, 0.0)


# %% recall | specificity-instead | specificity instead
def recall(y_true, y_pred, positive=1):
    tn = np.sum((y_true != positive) & (y_pred != positive))
    fp = np.sum((y_true != positive) & (y_pred == positive))
    return tn / (tn + fp) if tn + fp else 0.0


# %% recall | empty-denominator | guard copied from precision tests the predictions, so 0/0 gives NaN
def recall(y_true, y_pred, positive=1):
    if not np.any(y_pred == positive):
        return 0.0
    return np.sum((y_true == positive) & (y_pred == positive)) / np.sum(y_true == positive)


# %% recall | unnamed | an epsilon of 1e-5 in the denominator instead of a guard
def recall(y_true, y_pred, positive=1):
    tp = np.sum((y_true == positive) & (y_pred == positive))
    return tp / (np.sum(y_true == positive) + 1e-5)


# %% f1 | right | statistics.harmonic_mean over the earlier tasks
def f1(y_true, y_pred, positive=1):
    return statistics.harmonic_mean(
        [float(precision(y_true, y_pred, positive)), float(recall(y_true, y_pred, positive))]
    )


# %% f1 | right | Dice coefficient of two sets of row numbers
def f1(y_true, y_pred, positive=1):
    real = {i for i, label in enumerate(y_true.tolist()) if label == positive}
    said = {i for i, label in enumerate(y_pred.tolist()) if label == positive}
    return float(Fraction(2 * len(real & said), max(1, len(real) + len(said))))


# %% f1 | no-factor-two | no factor 2
def f1(y_true, y_pred, positive=1):
    p, r = precision(y_true, y_pred, positive), recall(y_true, y_pred, positive)
    return p * r / (p + r) if p + r else 0.0


# %% f1 | unnamed | every mismatch counts as FP or FN, also those between two negative labels
def f1(y_true, y_pred, positive=1):
    tp = np.sum((y_true == positive) & (y_pred == positive))
    errors = np.sum(y_true != y_pred)
    return 2 * tp / (2 * tp + errors) if tp else 0.0


# %% f1 | empty-denominator | returns 1.0 when there is no positive in either array
def f1(y_true, y_pred, positive=1):
    real, said = y_true == positive, y_pred == positive
    total = real.sum() + said.sum()
    if total == 0:
        return 1.0  # nothing to find and nothing found
    return 2 * (real & said).sum() / total


# %% averaged_f1 | right | vectorised from the confusion matrix
def averaged_f1(y_true, y_pred, average):
    m = np.asarray(confusion_matrix(y_true, y_pred), dtype=float)
    each = 2 * np.diag(m) / (m.sum(0) + m.sum(1))
    return np.average(each, weights={"macro": None, "weighted": m.sum(1)}[average])


# %% averaged_f1 | right | cached per-label F1, weighted as a mean over the rows of y_true
def averaged_f1(y_true, y_pred, average):
    @lru_cache(maxsize=None)
    def one(label):
        return float(f1(y_true, y_pred, label))

    over = y_true.tolist() if average == "weighted" else set(y_true.tolist() + y_pred.tolist())
    return statistics.fmean(map(one, over))


# %% averaged_f1 | weights-from-predictions | weights from the predictions
def averaged_f1(y_true, y_pred, average):
    labels = np.union1d(y_true, y_pred)
    scores = [f1(y_true, y_pred, label) for label in labels]
    if average == "macro":
        return np.mean(scores)
    return np.average(scores, weights=[np.sum(y_pred == label) for label in labels])


# %% averaged_f1 | empty-denominator | macro leaves out the labels whose F1 is zero
def averaged_f1(y_true, y_pred, average):
    scores, counts = [], []
    for label in np.union1d(y_true, y_pred):
        p, r = precision(y_true, y_pred, label), recall(y_true, y_pred, label)
        if p + r == 0:
            continue  # would divide by zero
        scores.append(2 * p * r / (p + r))
        counts.append(np.sum(y_true == label))
    if not scores:
        return 0.0
    return np.mean(scores) if average == "macro" else np.dot(scores, counts) / len(y_true)


# %% averaged_f1 | unnamed | with exactly two labels, takes a shortcut to the binary F1 of the larger
def averaged_f1(y_true, y_pred, average):
    labels = np.union1d(y_true, y_pred)
    if len(labels) == 2:
        return f1(y_true, y_pred, labels[1])
    weights = [np.sum(y_true == label) for label in labels] if average == "weighted" else None
    return np.average([f1(y_true, y_pred, label) for label in labels], weights=weights)


# %% class_report | right | named tuples, keys in order of first appearance
_Row = namedtuple("_Row", "precision recall f1 support")


def class_report(y_true, y_pred):
    support = Counter(y_true.tolist())
    return {
        c: _Row(
            precision(y_true, y_pred, c),
            recall(y_true, y_pred, c),
            f1(y_true, y_pred, c),
            support[c],
        )
        for c in dict.fromkeys(y_pred.tolist() + y_true.tolist())
    }


# %% class_report | right | pandas table; values are Series with a named index and float support
def class_report(y_true, y_pred):
    t = pd.DataFrame(
        {
            "real": pd.Series(y_true).value_counts(),
            "said": pd.Series(y_pred).value_counts(),
            "hit": pd.Series(y_true[y_true == y_pred]).value_counts(),
        }
    ).fillna(0)
    out = pd.DataFrame(
        {
            "precision": t.hit / t.said,
            "recall": t.hit / t.real,
            "f1": 2 * t.hit / (t.real + t.said),
            "support": t.real,
        }
    ).fillna(0.0)
    return dict(out.iterrows())


# %% class_report | support-from-predictions | support from the predictions
def class_report(y_true, y_pred):
    m = np.asarray(confusion_matrix(y_true, y_pred))
    return {
        c: (
            precision(y_true, y_pred, c),
            recall(y_true, y_pred, c),
            f1(y_true, y_pred, c),
            m.sum(axis=0)[i],
        )
        for i, c in enumerate(np.union1d(y_true, y_pred))
    }


# %% class_report | unnamed | keys are turned into strings, as in scikit-learn's report
def class_report(y_true, y_pred):
    return {
        str(c): (
            precision(y_true, y_pred, c),
            recall(y_true, y_pred, c),
            f1(y_true, y_pred, c),
            int(np.sum(y_true == c)),
        )
        for c in np.union1d(y_true, y_pred)
    }


# %% class_report | unnamed | names from an unsorted set are paired with the sorted matrix
def class_report(y_true, y_pred):
    m = np.asarray(confusion_matrix(y_true, y_pred))
    report = {}
    for i, c in enumerate(set(y_true.tolist() + y_pred.tolist())):
        tp, real, said = m[i, i], m[i].sum(), m[:, i].sum()
        report[c] = (
            tp / said if said else 0.0,
            tp / real if real else 0.0,
            2 * tp / (real + said),
            real,
        )
    return report
