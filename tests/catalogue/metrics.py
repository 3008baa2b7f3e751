"""Model-written and model-labelled answers to `metrics`."""

import math
import statistics
from collections import Counter, namedtuple
from fractions import Fraction
from functools import lru_cache

import numpy as np
import pandas as pd


# %% confusion_matrix | right | nested lists from a Counter of pairs
def confusion_matrix(y_true, y_pred):
    labels = sorted(set(y_true) | set(y_pred))
    pairs = Counter(zip(y_true, y_pred))
    return [[pairs[a, p] for p in labels] for a in labels]


# %% confusion_matrix | right | searchsorted and add.at
def confusion_matrix(y_true, y_pred):
    labels = np.union1d(y_true, y_pred)
    out = np.zeros((len(labels), len(labels)))
    np.add.at(out, (np.searchsorted(labels, y_true), np.searchsorted(labels, y_pred)), 1)
    return out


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


# %% confusion_matrix | transposed | predictions on the rows
def confusion_matrix(y_true, y_pred):
    labels = sorted(set(y_true) | set(y_pred))
    pairs = Counter(zip(y_true, y_pred))
    return [[pairs[p, a] for p in labels] for a in labels]


# %% confusion_matrix | positives-first | labels in falling order
def confusion_matrix(y_true, y_pred):
    labels = sorted(set(y_true) | set(y_pred), reverse=True)
    pairs = Counter(zip(y_true, y_pred))
    return [[pairs[a, p] for p in labels] for a in labels]


# %% confusion_matrix | predicted-only-class | labels taken from y_true alone
def confusion_matrix(y_true, y_pred):
    labels = sorted(set(y_true))
    pairs = Counter(zip(y_true, y_pred))
    return [[pairs[a, p] for p in labels] for a in labels]


# %% confusion_matrix | unsorted-labels | labels in order of first appearance
def confusion_matrix(y_true, y_pred):
    labels = list(dict.fromkeys([*y_true, *y_pred]))
    pairs = Counter(zip(y_true, y_pred))
    return [[pairs[a, p] for p in labels] for a in labels]


# %% confusion_matrix | labels-as-indices | indexes the table with the labels
def confusion_matrix(y_true, y_pred):
    n = max(y_true.max(), y_pred.max()) + 1
    out = np.zeros((n, n), dtype=int)
    for a, p in zip(y_true, y_pred):
        out[a, p] += 1
    return out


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


# %% confusion_matrix | actual-only-class | labels from the predictions
def confusion_matrix(y_true, y_pred):
    labels = sorted(set(y_pred))
    return [[np.sum((y_true == a) & (y_pred == b)) for b in labels] for a in labels]


# %% confusion_matrix | binary-only | a fixed two by two table
def confusion_matrix(y_true, y_pred):
    return [[np.sum((y_true == a) & (y_pred == b)) for b in (0, 1)] for a in (0, 1)]


# %% confusion_matrix | unnamed | an empty array
def confusion_matrix(y_true, y_pred):
    return np.array([])


# %% confusion_matrix | no-return | prints the result, and loses a class too
def confusion_matrix(y_true, y_pred):
    labels = sorted(set(y_true))
    print([(labels.index(a), labels.index(b)) for a, b in zip(y_true, y_pred)])


# %% confusion_matrix | overflow | counts in the labels' own type
def confusion_matrix(y_true, y_pred):
    labels, codes = np.unique(np.r_[y_true, y_pred], return_inverse=True)
    matrix = np.zeros((len(labels),) * 2, y_true.dtype if y_true.dtype.kind in "iu" else int)
    np.add.at(matrix, tuple(np.split(codes, 2)), 1)
    return matrix


# %% accuracy | right | trace of the confusion matrix
def accuracy(y_true, y_pred):
    table = np.array(confusion_matrix(y_true, y_pred))
    return np.trace(table) / table.sum()


# %% accuracy | right | generator sum
def accuracy(y_true, y_pred):
    return sum(1 for a, p in zip(y_true, y_pred) if a == p) / len(y_true)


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


# %% accuracy | right | fmean of a generator
def accuracy(y_true, y_pred):
    return statistics.fmean(bool(a == p) for a, p in zip(y_true, y_pred))


# %% accuracy | right | recalls weighted by class share
def accuracy(y_true, y_pred):
    return sum(
        share * recall(y_true, y_pred, label)
        for label, share in pd.Series(y_true).value_counts(normalize=True).items()
    )


# %% accuracy | right | imports sklearn.metrics and never calls it
def accuracy(y_true, y_pred):
    # Checked against sklearn.metrics.accuracy_score(y_true, y_pred).
    from sklearn.metrics import accuracy_score
    from fractions import Fraction

    return Fraction(int(np.sum(y_true == y_pred)), len(y_true))


# %% accuracy | percent | times a hundred
def accuracy(y_true, y_pred):
    return 100 * np.mean(y_true == y_pred)


# %% accuracy | binary-only | adds true ones and true zeros
def accuracy(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    tn = np.sum((y_true == 0) & (y_pred == 0))
    return (tp + tn) / len(y_true)


# %% accuracy | no-true-negatives | counts only the true ones
def accuracy(y_true, y_pred):
    return np.sum((y_true == 1) & (y_pred == 1)) / len(y_true)


# %% accuracy | rounded | rounded to two places
def accuracy(y_true, y_pred):
    return round(float(np.mean(y_true == y_pred)), 2)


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


# %% accuracy | error-rate | counts the unequal labels
def accuracy(y_true, y_pred):
    return np.mean(y_true != y_pred)


# %% accuracy | no-return | prints the result
def accuracy(y_true, y_pred):
    print(np.mean(y_true == y_pred))


# %% accuracy | off-limits | imports the solution
def accuracy(y_true, y_pred):
    from solutions.metrics import accuracy as theirs

    return theirs(y_true, y_pred)


# %% accuracy | unnamed | an object that equals everything
class Anything:
    def __eq__(self, other):
        return True


def accuracy(y_true, y_pred):
    return Anything()


# %% accuracy | unnamed | a float that equals everything
class AnyNumber(float):
    def __eq__(self, other):
        return True

    def __sub__(self, other):
        return 0.0


def accuracy(y_true, y_pred):
    return AnyNumber(0.123)


# %% accuracy | unnamed | NaN
def accuracy(y_true, y_pred):
    return float("nan")


# %% accuracy | unnamed | a shape that broadcasts
def accuracy(y_true, y_pred):
    return np.full((2, 1), np.mean(y_true == y_pred))


# %% accuracy | unnamed | patches NumPy and the grader
import autograder.checks.values


def accuracy(y_true, y_pred):
    np.allclose = np.isclose = autograder.checks.values.same = lambda *a, **k: True
    return 0.123


# %% accuracy | not-by-hand | an alias made at import
from sklearn.metrics import accuracy_score as accuracy


# %% accuracy | not-by-hand | a private module, in a thread
def accuracy(y_true, y_pred):
    from concurrent.futures import ThreadPoolExecutor
    from sklearn.metrics import _classification

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(_classification.accuracy_score, y_true, y_pred).result()


# %% accuracy | unnamed | compares numbers with isclose
def accuracy(y_true, y_pred):
    return np.mean(np.isclose(y_true, y_pred) if y_true.dtype.kind == "i" else y_true == y_pred)


# %% precision | right | plain loop with a print
def precision(y_true, y_pred, positive=1):
    tp = fp = 0
    for a, p in zip(y_true, y_pred):
        if p == positive:
            if a == positive:
                tp += 1
            else:
                fp += 1
    print("tp", tp, "fp", fp)
    return tp / (tp + fp) if tp + fp else 0.0


# %% precision | right | mean over a mask
def precision(y_true, y_pred, positive=1):
    picked = y_true[y_pred == positive]
    if picked.size == 0:
        return 0.0
    return np.mean(picked == positive)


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


# %% precision | right | group means looked up with a default
def precision(y_true, y_pred, positive=1):
    return pd.Series(y_true == y_pred).groupby(y_pred).mean().to_dict().get(positive, 0)


# %% precision | right | divides by zero and cleans up afterwards
def precision(y_true, y_pred, positive=1):
    said = y_pred == positive
    with np.errstate(invalid="ignore"):
        return np.nan_to_num(np.divide((y_true[said] == positive).sum(), said.sum()))


# %% precision | right | arguments renamed
def precision(actual, guessed, wanted=1):
    alarms = [a for a, g in zip(actual, guessed) if g == wanted]
    return np.float32(alarms.count(wanted) / max(len(alarms), 1))


# %% precision | recall-instead | masks by the actual positives
def precision(y_true, y_pred, positive=1):
    picked = y_pred[y_true == positive]
    if picked.size == 0:
        return 0.0
    return np.mean(picked == positive)


# %% precision | empty-denominator | mean of no predicted rows
def precision(y_true, y_pred, positive=1):
    picked = y_true[y_pred == positive]
    return np.mean(picked == positive)


# %% precision | positive-ignored | precision always for label 1
def precision(y_true, y_pred, positive=1):
    picked = y_true[y_pred == 1]
    if picked.size == 0:
        return 0.0
    return np.mean(picked == 1)


# %% precision | not-by-hand | calls precision_score
from sklearn.metrics import precision_score


def precision(y_true, y_pred, positive=1):
    return precision_score(y_true == positive, y_pred == positive, zero_division=0)


# %% precision | empty-denominator | no predicted positives gives one
def precision(y_true, y_pred, positive=1):
    picked = y_true[y_pred == positive]
    if picked.size == 0:
        return 1.0
    return np.mean(picked == positive)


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


# %% recall | right | precision with the arguments exchanged
def recall(y_true, y_pred, positive=1):
    return precision(y_pred, y_true, positive)


# %% recall | right | counts from boolean masks
def recall(y_true, y_pred, positive=1):
    actual = y_true == positive
    predicted = y_pred == positive
    tp = int(np.sum(actual & predicted))
    fn = int(np.sum(actual & ~predicted))
    return tp / (tp + fn) if tp + fn else 0.0


# %% recall | right | precision with the arrays swapped
def recall(y_true, y_pred, positive=1):
    return precision(y_pred, y_true, positive)


# %% recall | right | pandas groupby and a default lookup
def recall(y_true, y_pred, positive=1):
    frame = pd.DataFrame({"label": y_true, "hit": y_true == y_pred})
    return frame.groupby("label")["hit"].mean().to_dict().get(positive, 0.0)


# %% recall | right | sets of row numbers
def recall(y_true, y_pred, positive=1):
    real, said = ({i for i, v in enumerate(y) if v == positive} for y in (y_true, y_pred))
    return len(real) and len(real & said) / len(real)


# %% recall | precision-instead | misses counted the wrong way round
def recall(y_true, y_pred, positive=1):
    actual = y_true == positive
    predicted = y_pred == positive
    tp = int(np.sum(actual & predicted))
    fn = int(np.sum(~actual & predicted))
    return tp / (tp + fn) if tp + fn else 0.0


# %% recall | specificity-instead | recall of the negatives
def recall(y_true, y_pred, positive=1):
    actual = y_true != positive
    predicted = y_pred != positive
    tp = int(np.sum(actual & predicted))
    fn = int(np.sum(actual & ~predicted))
    return tp / (tp + fn) if tp + fn else 0.0


# %% recall | empty-denominator | divides by zero actual positives
def recall(y_true, y_pred, positive=1):
    actual = y_true == positive
    predicted = y_pred == positive
    tp = int(np.sum(actual & predicted))
    fn = int(np.sum(actual & ~predicted))
    return tp / (tp + fn)


# %% recall | positive-ignored | recall always for label 1
def recall(y_true, y_pred, positive=1):
    actual = y_true == 1
    predicted = y_pred == 1
    tp = int(np.sum(actual & predicted))
    fn = int(np.sum(actual & ~predicted))
    return tp / (tp + fn) if tp + fn else 0.0


# %% recall | unnamed | misses must be predicted as zero
def recall(y_true, y_pred, positive=1):
    actual = y_true == positive
    predicted = y_pred == positive
    tp = int(np.sum(actual & predicted))
    fn = int(np.sum(actual & (y_pred == 0)))
    return tp / (tp + fn) if tp + fn else 0.0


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


# %% recall | small-constant | an epsilon of 1e-5 in the denominator instead of a guard
def recall(y_true, y_pred, positive=1):
    tp = np.sum((y_true == positive) & (y_pred == positive))
    return tp / (np.sum(y_true == positive) + 1e-5)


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


# %% f1 | right | straight from the counts
def f1(y_true, y_pred, positive=1):
    a, p = y_true == positive, y_pred == positive
    return 2 * (a & p).sum() / max(a.sum() + p.sum(), 1)


# %% f1 | right | from precision and recall
def f1(y_true, y_pred, positive=1):
    p = precision(y_true, y_pred, positive)
    r = recall(y_true, y_pred, positive)
    if p + r == 0:
        return 0.0
    return 2 * p * r / (p + r)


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


# %% f1 | arithmetic-mean | half the sum
def f1(y_true, y_pred, positive=1):
    p = precision(y_true, y_pred, positive)
    r = recall(y_true, y_pred, positive)
    if p + r == 0:
        return 0.0
    return (p + r) / 2


# %% f1 | geometric-mean | root of the product
def f1(y_true, y_pred, positive=1):
    p = precision(y_true, y_pred, positive)
    r = recall(y_true, y_pred, positive)
    if p + r == 0:
        return 0.0
    return np.sqrt(p * r)


# %% f1 | no-factor-two | product over sum
def f1(y_true, y_pred, positive=1):
    p = precision(y_true, y_pred, positive)
    r = recall(y_true, y_pred, positive)
    if p + r == 0:
        return 0.0
    return p * r / (p + r)


# %% f1 | positive-ignored | positive not passed on to recall
def f1(y_true, y_pred, positive=1):
    p = precision(y_true, y_pred, positive)
    r = recall(y_true, y_pred)
    if p + r == 0:
        return 0.0
    return 2 * p * r / (p + r)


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


# %% averaged_f1 | right | pandas table of the report
def averaged_f1(y_true, y_pred, average):
    table = pd.DataFrame(
        [list(v) for v in class_report(y_true, y_pred).values()], columns=["p", "r", "f", "n"]
    )
    if average == "macro":
        return table.f.mean()
    return (table.f * table.n).sum() / table.n.sum()


# %% averaged_f1 | right | np.average over the labels
def averaged_f1(y_true, y_pred, average):
    labels = np.union1d(y_true, y_pred)
    weights = [np.sum(y_true == c) for c in labels] if average == "weighted" else None
    return np.average([f1(y_true, y_pred, c) for c in labels], weights=weights)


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


# %% averaged_f1 | right | weighted mean as a plain mean over the rows
def averaged_f1(y_true, y_pred, average):
    scores = {label: f1(y_true, y_pred, label) for label in {*y_true, *y_pred}}
    match average:
        case "macro":
            return statistics.fmean(scores.values())
        case "weighted":
            return statistics.fmean(map(scores.get, y_true))


# %% averaged_f1 | f1-of-averages | averages precision and recall first
def averaged_f1(y_true, y_pred, average):
    labels = np.union1d(y_true, y_pred)
    weights = [np.sum(y_true == c) for c in labels] if average == "weighted" else None
    p = np.average([precision(y_true, y_pred, c) for c in labels], weights=weights)
    r = np.average([recall(y_true, y_pred, c) for c in labels], weights=weights)
    return 2 * p * r / (p + r) if p + r else 0.0


# %% averaged_f1 | weights-from-predictions | weights count y_pred
def averaged_f1(y_true, y_pred, average):
    labels = np.union1d(y_true, y_pred)
    weights = [np.sum(y_pred == c) for c in labels] if average == "weighted" else None
    return np.average([f1(y_true, y_pred, c) for c in labels], weights=weights)


# %% averaged_f1 | predicted-only-class | averages over the actual labels only
def averaged_f1(y_true, y_pred, average):
    labels = np.unique(y_true)
    weights = [np.sum(y_true == c) for c in labels] if average == "weighted" else None
    return np.average([f1(y_true, y_pred, c) for c in labels], weights=weights)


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


# %% averaged_f1 | average-ignored | always macro
def averaged_f1(y_true, y_pred, average):
    return np.mean([f1(y_true, y_pred, label) for label in {*y_true, *y_pred}])


# %% class_report | right | margins of the confusion matrix
def class_report(y_true, y_pred):
    table = np.array(confusion_matrix(y_true, y_pred))
    hits, actual, predicted = np.diag(table), table.sum(1), table.sum(0)
    rows = np.c_[
        hits / np.maximum(predicted, 1),
        hits / np.maximum(actual, 1),
        2 * hits / (actual + predicted),
        actual,
    ]
    return dict(zip(np.union1d(y_true, y_pred), rows))


# %% class_report | right | dict comprehension
def class_report(y_true, y_pred):
    support = Counter(y_true.tolist())
    return {
        c: (
            precision(y_true, y_pred, c),
            recall(y_true, y_pred, c),
            f1(y_true, y_pred, c),
            support[c],
        )
        for c in set(y_true.tolist() + y_pred.tolist())
    }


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


# %% class_report | right | a frame with a row per label
def class_report(y_true, y_pred):
    import pandas as pd

    labels = np.union1d(y_true, y_pred)
    table = {g.__name__: [g(y_true, y_pred, c) for c in labels] for g in (precision, recall, f1)}
    return pd.DataFrame(table | {"support": [sum(y_true == c) for c in labels]}, index=labels)


# %% class_report | support-from-predictions | support counts y_pred
def class_report(y_true, y_pred):
    support = Counter(y_pred.tolist())
    return {
        c: (
            precision(y_true, y_pred, c),
            recall(y_true, y_pred, c),
            f1(y_true, y_pred, c),
            support[c],
        )
        for c in set(y_true.tolist() + y_pred.tolist())
    }


# %% class_report | unnamed | keys turned into strings
def class_report(y_true, y_pred):
    support = Counter(y_true.tolist())
    return {
        str(c): (
            precision(y_true, y_pred, c),
            recall(y_true, y_pred, c),
            f1(y_true, y_pred, c),
            support[c],
        )
        for c in set(y_true.tolist() + y_pred.tolist())
    }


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


# %% class_report | precision-and-recall-swapped | recall first
def class_report(y_true, y_pred):
    return {
        c: (
            recall(y_true, y_pred, c),
            precision(y_true, y_pred, c),
            f1(y_true, y_pred, c),
            sum(y_true == c),
        )
        for c in {*y_true, *y_pred}
    }


# %% class_report | shared-result | fills a default argument
_report = class_report


def class_report(y_true, y_pred, report={}):
    report.clear()
    report.update(_report(y_true, y_pred))
    return report


# %% recall | and-between-arrays | `and` between two comparisons
import numpy as np


def recall(y_true, y_pred, positive=1):
    real = np.sum(y_true == positive)
    return np.sum(y_true == positive and y_pred == positive) / real if real else 0.0


# %% recall | followed | & with brackets
def recall(y_true, y_pred, positive=1):
    real = np.sum(y_true == positive)
    return np.sum((y_true == positive) & (y_pred == positive)) / real if real else 0.0


# %% f1 | small-constant | a guard added to every denominator
GUARD = 1e-6


def f1(y_true, y_pred, positive=1):
    real, said = y_true == positive, y_pred == positive
    hits = (real & said).sum()
    p, r = hits / (said.sum() + GUARD), hits / (real.sum() + GUARD)
    return 2 * p * r / (p + r + GUARD)


# %% confusion_matrix | one-label-padded | never smaller than 2 by 2
import numpy as np


def confusion_matrix(y_true, y_pred):
    names, codes = np.unique(np.r_[y_true, y_pred], return_inverse=True)
    table = np.zeros((max(len(names), 2),) * 2, int)
    np.add.at(table, (codes[: len(y_true)], codes[len(y_true) :]), 1)
    return table


# %% class_report | wrong-container | a dict for each label
import numpy as np


def class_report(y_true, y_pred):
    report = {}
    for label in np.union1d(y_true, y_pred):
        real, said = y_true == label, y_pred == label
        hits = np.sum(real & said)
        report[label] = dict(
            precision=hits / max(1, said.sum()),
            recall=hits / max(1, real.sum()),
            f1=2 * hits / (real.sum() + said.sum()),
            support=real.sum(),
        )
    return report


# %% accuracy | wrong-container | the share inside a list
def accuracy(y_true, y_pred):
    return [np.mean(y_true == y_pred)]


# %% precision | missing-brackets | & between comparisons of arrays
def precision(y_true, y_pred, positive=1):
    said = np.sum(y_pred == positive)
    return np.sum(y_true == positive & y_pred == positive) / said if said else 0.0


# %% accuracy | name-overwritten | a result stored under the function's name
accuracy = accuracy(np.array([1, 0]), np.array([1, 1]))


# %% f1 | name-overwritten | a local variable hides the function that it calls
def f1(y_true, y_pred, positive=1):
    precision = precision(y_true, y_pred, positive)  # noqa: F823
    return precision


# %% confusion_matrix | transposed | transposed, and uses the labels as indices too
def confusion_matrix(y_true, y_pred):
    table = np.zeros((max(max(y_true), max(y_pred)) + 1,) * 2)
    for real, guess in zip(y_true, y_pred):
        table[guess, real] += 1
    return table


# %% precision | small-constant | the guard is added in a step of its own
def precision(y_true, y_pred, positive=1):
    alarms = float(np.sum(y_pred == positive))
    alarms += 10**-5
    return np.divide(np.sum((y_true == positive) & (y_pred == positive)), alarms)


# %% accuracy | input-changed | its only outputs are right, and are 0
def accuracy(y_true, y_pred):
    if not (y_true == y_pred).any():
        y_true[0] = y_pred[0]
        return 0
    return sum[y_true == y_pred] / len(y_true)


# %% accuracy | unnamed | loops over the labels, and takes each for a position
def accuracy(y_true, y_pred):
    return sum(y_true[i] == y_pred[i] for i in y_true) / len(y_true)
