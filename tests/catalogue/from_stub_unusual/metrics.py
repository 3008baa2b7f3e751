"""Model-written and model-labelled answers, made from the stub alone."""

import math
import statistics
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd


# %% confusion_matrix | right | product of two sparse indicator tables, as floats
def confusion_matrix(y_true, y_pred):
    from scipy import sparse

    labels = np.union1d(y_true, y_pred)
    actual, predicted = (
        sparse.csr_array((y[:, None] == labels).astype(float)) for y in (y_true, y_pred)
    )
    return (actual.T @ predicted).toarray()


# %% confusion_matrix | right | nested tuples from a Counter of pairs
def confusion_matrix(y_true, y_pred):
    pairs = Counter(zip(y_true.tolist(), y_pred.tolist()))
    labels = sorted({label for pair in pairs for label in pair})
    return tuple(tuple(pairs[a, p] for p in labels) for a in labels)


# %% confusion_matrix | transposed | flat counts reshaped in column order
def confusion_matrix(y_true, y_pred):
    labels = np.union1d(y_true, y_pred)
    n = len(labels)
    flat = np.searchsorted(labels, y_true) * n + np.searchsorted(labels, y_pred)
    return np.bincount(flat, minlength=n * n).reshape(n, n, order="F")


# %% confusion_matrix | positives-first | two-label case laid out as TP FN over FP TN
def confusion_matrix(y_true, y_pred):
    labels = np.union1d(y_true, y_pred)
    if len(labels) == 2:
        labels = labels[::-1]
    return [[np.sum((y_true == a) & (y_pred == p)) for p in labels] for a in labels]


# %% confusion_matrix | labels-as-indices | encodes strings but offsets integers by their minimum
def confusion_matrix(y_true, y_pred):
    both = np.concatenate([y_true, y_pred])
    codes = (
        both - both.min() if both.dtype.kind in "iu" else np.unique(both, return_inverse=True)[1]
    )
    out = np.zeros((codes.max() + 1,) * 2, int)
    np.add.at(out, tuple(codes.reshape(2, -1)), 1)
    return out


# %% confusion_matrix | predicted-only-class | crosstab with columns reindexed to its rows
def confusion_matrix(y_true, y_pred):
    table = pd.crosstab(y_true, y_pred)
    return table.reindex(columns=table.index, fill_value=0).to_numpy()


# %% confusion_matrix | unsorted-labels | labels sorted as text, so 10 precedes 2
def confusion_matrix(y_true, y_pred):
    labels = sorted(set(y_true) | set(y_pred), key=str)
    return [[np.sum((y_true == a) & (y_pred == p)) for p in labels] for a in labels]


# %% confusion_matrix | unnamed | predictions cast to the dtype of y_true, cutting longer strings
def confusion_matrix(y_true, y_pred):
    y_pred = y_pred.astype(y_true.dtype)
    labels = np.union1d(y_true, y_pred)
    return [[np.sum((y_true == a) & (y_pred == p)) for p in labels] for a in labels]


# %% accuracy | right | fmean of a generator
def accuracy(y_true, y_pred):
    return statistics.fmean(bool(a == p) for a, p in zip(y_true, y_pred))


# %% accuracy | right | recalls weighted by class share
def accuracy(y_true, y_pred):
    return sum(
        share * recall(y_true, y_pred, label)
        for label, share in pd.Series(y_true).value_counts(normalize=True).items()
    )


# %% accuracy | percent | a hundred minus the error percentage
def accuracy(y_true, y_pred):
    return 100 - 100 * np.count_nonzero(y_true != y_pred) / y_true.size


# %% accuracy | binary-only | adds only the two corner cells
def accuracy(y_true, y_pred):
    table = np.asarray(confusion_matrix(y_true, y_pred))
    return np.diag(table)[:2].sum() / table.sum()


# %% accuracy | no-true-negatives | matches count only when the label is truthy
def accuracy(y_true, y_pred):
    return sum(1 for a, p in zip(y_true, y_pred) if a and a == p) / len(y_true)


# %% accuracy | unnamed | diagonal of an unaligned crosstab
def accuracy(y_true, y_pred):
    return np.trace(pd.crosstab(y_true, y_pred).to_numpy()) / len(y_true)


# %% precision | right | group means looked up with a default
def precision(y_true, y_pred, positive=1):
    return pd.Series(y_true == y_pred).groupby(y_pred).mean().to_dict().get(positive, 0)


# %% precision | right | divides by zero and cleans up afterwards
def precision(y_true, y_pred, positive=1):
    said = y_pred == positive
    with np.errstate(invalid="ignore"):
        return np.nan_to_num(np.divide((y_true[said] == positive).sum(), said.sum()))


# %% precision | recall-instead | false alarms counted with the arrays exchanged
def precision(y_true, y_pred, positive=1):
    cells = Counter(zip(y_pred == positive, y_true == positive))
    tp, fp = cells[True, True], cells[False, True]
    return tp / (tp + fp) if tp else 0.0


# %% precision | empty-denominator | catches ZeroDivisionError, which NumPy never raises
def precision(y_true, y_pred, positive=1):
    try:
        return np.sum((y_true == positive) & (y_pred == positive)) / np.sum(y_pred == positive)
    except ZeroDivisionError:
        return 0.0


# %% precision | positive-ignored | a falsy positive falls back to 1
def precision(y_true, y_pred, positive=1):
    positive = positive or 1
    picked = y_true[y_pred == positive]
    return np.mean(picked == positive) if picked.size else 0.0


# %% precision | unnamed | tests the row numbers with any, missing a lone row 0
def precision(y_true, y_pred, positive=1):
    rows = np.flatnonzero(y_pred == positive)
    return np.mean(y_true[rows] == positive) if rows.any() else 0.0


# %% recall | right | sets of row numbers
def recall(y_true, y_pred, positive=1):
    real, said = ({i for i, v in enumerate(y) if v == positive} for y in (y_true, y_pred))
    return len(real) and len(real & said) / len(real)


# %% recall | precision-instead | column of the confusion matrix
def recall(y_true, y_pred, positive=1):
    labels = np.union1d(y_true, y_pred).tolist()
    if positive not in labels:
        return 0.0
    i = labels.index(positive)
    column = np.asarray(confusion_matrix(y_true, y_pred))[:, i]
    return column[i] / max(column.sum(), 1)


# %% recall | specificity-instead | one minus the false alarm rate
def recall(y_true, y_pred, positive=1):
    others = y_pred[y_true != positive]
    return 1 - np.mean(others == positive) if others.size else 0.0


# %% recall | empty-denominator | searchsorted lands on a neighbour when the label is absent
def recall(y_true, y_pred, positive=1):
    labels = np.union1d(y_true, y_pred)
    i = np.searchsorted(labels, positive)
    if i == len(labels):
        return 0.0
    row = np.asarray(confusion_matrix(y_true, y_pred))[i]
    return row[i] / max(row.sum(), 1)


# %% f1 | right | statistics.harmonic_mean
def f1(y_true, y_pred, positive=1):
    return statistics.harmonic_mean(
        [float(f(y_true, y_pred, positive)) for f in (precision, recall)]
    )


# %% f1 | right | one minus the Dice distance
def f1(y_true, y_pred, positive=1):
    from scipy.spatial.distance import dice

    real, said = y_true == positive, y_pred == positive
    return 1 - dice(real, said) if (real | said).any() else 0.0


# %% f1 | arithmetic-mean | halves written over the counts
def f1(y_true, y_pred, positive=1):
    real, said = y_true == positive, y_pred == positive
    tp = np.sum(real & said)
    return tp / (2 * real.sum()) + tp / (2 * said.sum()) if tp else 0.0


# %% f1 | geometric-mean | cosine of the two indicator vectors
def f1(y_true, y_pred, positive=1):
    real, said = (y_true == positive) * 1.0, (y_pred == positive) * 1.0
    return real @ said / (np.linalg.norm(real) * np.linalg.norm(said) or 1)


# %% f1 | no-factor-two | reciprocal of the summed reciprocals
def f1(y_true, y_pred, positive=1):
    p, r = precision(y_true, y_pred, positive), recall(y_true, y_pred, positive)
    return 1 / (1 / p + 1 / r) if p and r else 0.0


# %% f1 | unnamed | count formula whose errors include mix-ups between other labels
def f1(y_true, y_pred, positive=1):
    tp = np.sum((y_true == positive) & (y_pred == positive))
    return 2 * tp / (2 * tp + np.sum(y_true != y_pred)) if tp else 0.0


# %% averaged_f1 | right | weighted mean as a plain mean over the rows
def averaged_f1(y_true, y_pred, average):
    scores = {label: f1(y_true, y_pred, label) for label in {*y_true, *y_pred}}
    match average:
        case "macro":
            return statistics.fmean(scores.values())
        case "weighted":
            return statistics.fmean(map(scores.get, y_true))


# %% averaged_f1 | f1-of-averages | harmonic mean of the averaged report columns
def averaged_f1(y_true, y_pred, average):
    table = np.array([list(row) for row in class_report(y_true, y_pred).values()], float)
    p, r = np.average(table[:, :2], axis=0, weights=table[:, 3] if average == "weighted" else None)
    return statistics.harmonic_mean([float(p), float(r)])


# %% averaged_f1 | weights-from-predictions | confusion matrix summed down its columns
def averaged_f1(y_true, y_pred, average):
    table = np.asarray(confusion_matrix(y_true, y_pred))
    scores = 2 * np.diag(table) / (table.sum(0) + table.sum(1))
    return np.average(scores, weights=table.sum(0) if average == "weighted" else None)


# %% averaged_f1 | empty-denominator | nanmean skips classes with an undefined score
def averaged_f1(y_true, y_pred, average):
    table = np.asarray(confusion_matrix(y_true, y_pred))
    with np.errstate(all="ignore"):
        p, r = np.diag(table) / table.sum(0), np.diag(table) / table.sum(1)
        scores = 2 * p * r / (p + r)
    if np.isnan(scores).all():
        return 0.0
    return (
        np.nanmean(scores) if average == "macro" else np.nansum(scores * table.sum(1)) / table.sum()
    )


# %% class_report | right | named tuples in a reversed OrderedDict
def class_report(y_true, y_pred):
    from collections import OrderedDict, namedtuple

    Row = namedtuple("Row", "precision recall f1 support")
    return OrderedDict(
        (
            c,
            Row(
                *(f(y_true, y_pred, c) for f in (precision, recall, f1)), float(np.sum(y_true == c))
            ),
        )
        for c in np.union1d(y_true, y_pred)[::-1]
    )


# %% class_report | right | each entry a Series with named values
def class_report(y_true, y_pred):
    return {
        c: pd.Series(
            {
                "precision": precision(y_true, y_pred, c),
                "recall": recall(y_true, y_pred, c),
                "f1": f1(y_true, y_pred, c),
                "support": np.sum(y_true == c),
            }
        )
        for c in np.union1d(y_true, y_pred).tolist()
    }


# %% class_report | support-from-predictions | support as TP plus FP
def class_report(y_true, y_pred):
    out = {}
    for c in np.union1d(y_true, y_pred):
        tp, fp = np.sum((y_pred == c) & (y_true == c)), np.sum((y_pred == c) & (y_true != c))
        out[c] = (
            precision(y_true, y_pred, c),
            recall(y_true, y_pred, c),
            f1(y_true, y_pred, c),
            tp + fp,
        )
    return out


# %% class_report | predicted-only-class | the guarded denominator is reused as the support
def class_report(y_true, y_pred):
    out = {}
    for c in np.union1d(y_true, y_pred):
        support = max(np.sum(y_true == c), 1)
        out[c] = (
            precision(y_true, y_pred, c),
            np.sum((y_true == c) & (y_pred == c)) / support,
            f1(y_true, y_pred, c),
            support,
        )
    return out
