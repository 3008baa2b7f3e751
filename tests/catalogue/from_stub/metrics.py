"""Model-written and model-labelled answers, made from the stub alone."""

from collections import Counter

import numpy as np
import pandas as pd


# %% confusion_matrix | right | nested lists from a Counter of pairs
def confusion_matrix(y_true, y_pred):
    labels = sorted(set(y_true) | set(y_pred))
    pairs = Counter(zip(y_true, y_pred))
    return [[pairs[a, p] for p in labels] for a in labels]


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


# %% confusion_matrix | right | searchsorted and add.at
def confusion_matrix(y_true, y_pred):
    labels = np.union1d(y_true, y_pred)
    out = np.zeros((len(labels), len(labels)))
    np.add.at(out, (np.searchsorted(labels, y_true), np.searchsorted(labels, y_pred)), 1)
    return out


# %% confusion_matrix | labels-as-indices | indexes the table with the labels
def confusion_matrix(y_true, y_pred):
    n = max(y_true.max(), y_pred.max()) + 1
    out = np.zeros((n, n), dtype=int)
    for a, p in zip(y_true, y_pred):
        out[a, p] += 1
    return out


# %% accuracy | right | trace of the confusion matrix
def accuracy(y_true, y_pred):
    table = np.array(confusion_matrix(y_true, y_pred))
    return np.trace(table) / table.sum()


# %% accuracy | right | generator sum
def accuracy(y_true, y_pred):
    return sum(1 for a, p in zip(y_true, y_pred) if a == p) / len(y_true)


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
